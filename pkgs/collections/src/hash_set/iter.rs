//! The iterators over one set, and over two.

use core::{
    fmt::{self, Debug},
    hash::{BuildHasher, Hash},
    iter::{Chain, FusedIterator},
};

use hashbrown::hash_table;

use super::HashSet;
use crate::hash_map::{OwnedEntries, Sweep};

table_iterator! {
    /// Borrows each value of a set.
    Iter<'a, K>(hash_table::Iter<'a, (K, ())>): Clone, Default;
    yields &'a K = |(value, ())| value;
    shows K = |(value, ())| value, from clone;
}

table_iterator! {
    /// Owns each value of a set.
    IntoIter<K>(OwnedEntries<K, ()>): Default;
    yields K = |(value, ())| value;
    shows K = |(value, ())| value, from iter;
}

table_iterator! {
    /// Takes each value out of a set. Dropping it drops the rest.
    Drain<'a, K>(hash_table::Drain<'a, (K, ())>): ;
    yields K = |(value, ())| value;
    shows K = |(value, ())| value, from iter;
}

/// Takes out of a set the values that a function accepts. Dropping it keeps the rest.
#[must_use = "nothing is removed until the iterator is advanced"]
pub struct ExtractIf<'a, K, F> {
    pub(super) sweep: Sweep<'a, (K, ())>,
    pub(super) wanted: F,
}

impl<K, F: FnMut(&K) -> bool> Iterator for ExtractIf<'_, K, F> {
    type Item = K;

    fn next(&mut self) -> Option<K> {
        self.sweep.take_next(|(value, ())| (self.wanted)(value)).map(|(value, ())| value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.sweep.size_hint()
    }
}

impl<K, F: FnMut(&K) -> bool> FusedIterator for ExtractIf<'_, K, F> {}

impl<K: Debug, F> Debug for ExtractIf<'_, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf").finish_non_exhaustive()
    }
}

/// The `values` that are in `other` or, if `PRESENT` is false, those that are not.
pub(super) struct Sieve<'a, T, S, const PRESENT: bool> {
    pub(super) values: Iter<'a, T>,
    pub(super) other: &'a HashSet<T, S>,
}

impl<T, S, const PRESENT: bool> Clone for Sieve<'_, T, S, PRESENT> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), other: self.other }
    }
}

impl<'a, T: Eq + Hash, S: BuildHasher, const PRESENT: bool> Sieve<'a, T, S, PRESENT> {
    fn next(&mut self) -> Option<&'a T> {
        self.values.find(|value| self.other.contains(value) == PRESENT)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.values.len()))
    }
}

macro_rules! set_operations {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[must_use = "this is an iterator, and changes neither set"]
        pub struct $name<'a, T, S>(pub(super) $inner);

        impl<T, S> Clone for $name<'_, T, S> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<'a, T: Eq + Hash, S: BuildHasher> Iterator for $name<'a, T, S> {
            type Item = &'a T;

            fn next(&mut self) -> Option<&'a T> {
                self.0.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<T: Eq + Hash, S: BuildHasher> FusedIterator for $name<'_, T, S> {}

        impl<T: Debug + Eq + Hash, S: BuildHasher> Debug for $name<'_, T, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    )*};
}

set_operations! {
    /// The values of one set that another lacks.
    Difference(Sieve<'a, T, S, false>);
    /// The values that two sets share.
    Intersection(Sieve<'a, T, S, true>);
    /// The values that are in exactly one of two sets.
    SymmetricDifference(Chain<Difference<'a, T, S>, Difference<'a, T, S>>);
    /// The values that are in either of two sets.
    Union(Chain<Iter<'a, T>, Difference<'a, T, S>>);
}
