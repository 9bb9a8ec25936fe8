//! The iterators over a map.

use core::{
    fmt::{self, Debug},
    iter::FusedIterator,
    ops::Range,
};

use hashbrown::{HashTable, hash_table};

use crate::owner::Owner;

pub(crate) type OwnedEntries<K, V> = Owner<hash_table::IntoIter<(K, V)>, (K, V)>;

table_iterator! {
    /// Borrows each key and value of a map.
    Iter<'a, K, V>(hash_table::Iter<'a, (K, V)>): Clone, Default;
    yields (&'a K, &'a V) = |(key, value)| (key, value);
    shows K, V = |entry| entry, from clone;
}

table_iterator! {
    /// Borrows each key of a map and, mutably, its value.
    IterMut<'a, K, V>(hash_table::IterMut<'a, (K, V)>): Default;
    yields (&'a K, &'a mut V) = |(key, value)| (&*key, value);
    shows K, V = |entry| entry, from iter;
}

table_iterator! {
    /// Owns each key and value of a map.
    IntoIter<K, V>(OwnedEntries<K, V>): Default;
    yields (K, V) = |entry| entry;
    shows K, V = |entry| entry, from iter;
}

table_iterator! {
    /// Borrows each key of a map.
    Keys<'a, K, V>(hash_table::Iter<'a, (K, V)>): Clone, Default;
    yields &'a K = |(key, _)| key;
    shows K = |(key, _)| key, from clone;
}

table_iterator! {
    /// Owns each key of a map.
    IntoKeys<K, V>(OwnedEntries<K, V>): Default;
    yields K = |(key, _)| key;
    shows K = |(key, _)| key, from iter;
}

table_iterator! {
    /// Borrows each value of a map.
    Values<'a, K, V>(hash_table::Iter<'a, (K, V)>): Clone, Default;
    yields &'a V = |(_, value)| value;
    shows V = |(_, value)| value, from clone;
}

table_iterator! {
    /// Borrows each value of a map mutably.
    ValuesMut<'a, K, V>(hash_table::IterMut<'a, (K, V)>): Default;
    yields &'a mut V = |(_, value)| value;
    shows V = |(_, value)| value, from iter;
}

table_iterator! {
    /// Owns each value of a map.
    IntoValues<K, V>(OwnedEntries<K, V>): Default;
    yields V = |(_, value)| value;
    shows V = |(_, value)| value, from iter;
}

table_iterator! {
    /// Takes each entry out of a map. Dropping it drops the rest.
    Drain<'a, K, V>(hash_table::Drain<'a, (K, V)>): ;
    yields (K, V) = |entry| entry;
    shows K, V = |entry| entry, from iter;
}

/// One pass over a table's buckets, during which entries may be taken out.
pub(crate) struct Sweep<'a, T> {
    table: &'a mut HashTable<T>,
    buckets: Range<usize>,
    unvisited: usize,
}

impl<'a, T> Sweep<'a, T> {
    pub(crate) fn new(table: &'a mut HashTable<T>) -> Self {
        Self { buckets: 0..table.num_buckets(), unvisited: table.len(), table }
    }

    pub(crate) fn take_next(&mut self, mut wanted: impl FnMut(&mut T) -> bool) -> Option<T> {
        self.buckets.find_map(|bucket| {
            let mut place = self.table.get_bucket_entry(bucket).ok()?;
            self.unvisited -= 1;
            wanted(place.get_mut()).then(|| place.remove().0)
        })
    }

    pub(crate) fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.unvisited))
    }
}

/// Takes out of a map the entries that a function accepts. Dropping it keeps the rest.
#[must_use = "nothing is removed until the iterator is advanced"]
pub struct ExtractIf<'a, K, V, F> {
    pub(super) sweep: Sweep<'a, (K, V)>,
    pub(super) wanted: F,
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<'_, K, V, F> {
    type Item = (K, V);

    fn next(&mut self) -> Option<(K, V)> {
        self.sweep.take_next(|(key, value)| (self.wanted)(key, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.sweep.size_hint()
    }
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> FusedIterator for ExtractIf<'_, K, V, F> {}

impl<K: Debug, V: Debug, F> Debug for ExtractIf<'_, K, V, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf").finish_non_exhaustive()
    }
}
