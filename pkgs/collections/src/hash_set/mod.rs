//! A hash set and its iterators.

mod iter;
mod traits;

use alloc::collections::TryReserveError;
use core::{
    borrow::Borrow,
    hash::{BuildHasher, Hash},
    mem,
};

use hashbrown::hash_table;

pub use self::iter::*;
use crate::hash_map::{HashMap, RandomState, Sweep};

/// A set that finds its values by their hashes, and keeps them in no particular order.
#[derive(Clone)]
pub struct HashSet<T, S = RandomState>(HashMap<T, (), S>);

impl<T> HashSet<T> {
    /// An empty set, which has not allocated.
    #[must_use]
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    /// An empty set with room for at least `capacity` values.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        Self(HashMap::with_capacity(capacity))
    }
}

impl<T, S> HashSet<T, S> {
    /// An empty set that hashes with `hasher`.
    pub const fn with_hasher(hasher: S) -> Self {
        Self(HashMap::with_hasher(hasher))
    }

    /// An empty set that hashes with `hasher`, with room for at least `capacity` values.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        Self(HashMap::with_capacity_and_hasher(capacity, hasher))
    }

    /// How many values fit before the set must grow.
    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Borrows each value.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.0.table.iter())
    }

    /// Takes out every value, and keeps the memory.
    pub fn drain(&mut self) -> Drain<'_, T> {
        Drain(self.0.table.drain())
    }

    /// Takes out the values that `wanted` accepts, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&T) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, T, F> {
        ExtractIf { sweep: Sweep::new(&mut self.0.table), wanted }
    }

    /// Drops the values that `keep` refuses.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.0.retain(|value, ()| keep(value));
    }

    /// Drops every value, and keeps the memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// What the set hashes with.
    pub fn hasher(&self) -> &S {
        self.0.hasher()
    }
}

impl<T: Eq + Hash, S: BuildHasher> HashSet<T, S> {
    /// Makes room for `additional` more values.
    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }

    /// Makes room for `additional` more values, or says why it cannot.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(additional)
    }

    /// Frees as much memory as it can.
    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    /// Frees memory, but keeps room for `min_capacity` values.
    pub fn shrink_to(&mut self, min_capacity: usize) {
        self.0.shrink_to(min_capacity);
    }

    /// The values that are here and not in `other`.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T, S> {
        Difference(Sieve { values: self.iter(), other })
    }

    /// The values that are in exactly one of the two sets.
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T, S> {
        SymmetricDifference(self.difference(other).chain(other.difference(self)))
    }

    /// The values that are in both sets.
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T, S> {
        let (smaller, larger) =
            if self.len() <= other.len() { (self, other) } else { (other, self) };
        Intersection(Sieve { values: smaller.iter(), other: larger })
    }

    /// The values that are in either set, each once.
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T, S> {
        let (larger, smaller) =
            if self.len() >= other.len() { (self, other) } else { (other, self) };
        Union(larger.iter().chain(smaller.difference(larger)))
    }

    /// Whether the sets share no value.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.intersection(other).next().is_none()
    }

    /// Whether `other` has every value of this set.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.len() <= other.len() && self.difference(other).next().is_none()
    }

    /// Whether this set has every value of `other`.
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    /// Adds `value`, and says whether it is new. An equal value that is already there stays.
    #[inline]
    pub fn insert(&mut self, value: T) -> bool {
        self.0.insert(value, ()).is_none()
    }

    /// Adds `value`, and returns the equal one that it displaces.
    pub fn replace(&mut self, value: T) -> Option<T> {
        match self.0.place(&value) {
            hash_table::Entry::Occupied(place) => {
                Some(mem::replace(&mut place.into_mut().0, value))
            }
            hash_table::Entry::Vacant(place) => {
                place.insert((value, ()));
                None
            }
        }
    }

    /// Whether the set has `value`.
    #[inline]
    pub fn contains<Q: Hash + Eq + ?Sized>(&self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.0.contains_key(value)
    }

    /// The stored value that equals `value`.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.0.get_key_value(value).map(|(value, ())| value)
    }

    /// Drops the stored value that equals `value`, and says whether there was one.
    #[inline]
    pub fn remove<Q: Hash + Eq + ?Sized>(&mut self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.take(value).is_some()
    }

    /// Takes out the stored value that equals `value`.
    #[inline]
    pub fn take<Q: Hash + Eq + ?Sized>(&mut self, value: &Q) -> Option<T>
    where
        T: Borrow<Q>,
    {
        self.0.remove_entry(value).map(|(value, ())| value)
    }
}
