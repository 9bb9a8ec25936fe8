//! Identifiers, each stored once, and the tables that are indexed by them.

/// An identifier. Equal spellings have equal names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name(pub u32);

/// Makes room for `more` elements, growing by an eighth where `Vec` would double: these tables
/// last for the whole file, and a board has no memory for slack.
pub(crate) fn reserve_tightly<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / 8 + 8);
    }
}

/// Appends to a long-lived table and returns the new index.
pub(crate) fn push_tightly<T>(list: &mut Vec<T>, item: T) -> u32 {
    reserve_tightly(list, 1);
    list.push(item);
    list.len() as u32 - 1
}

/// The spellings of all names.
pub(crate) struct Names {
    text: Vec<u8>,
    /// Name `n` is `text[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    /// Open addressing with linear probing. An entry is a name plus one, or zero.
    table: Vec<u32>,
}

impl Names {
    pub(crate) fn new() -> Self {
        Self { text: Vec::new(), starts: vec![0], table: vec![0; 512] }
    }

    pub(crate) fn spelling(&self, name: Name) -> &[u8] {
        let index = name.0 as usize;
        &self.text[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub(crate) fn intern(&mut self, spelling: &[u8]) -> Name {
        let slot = self.slot(spelling);
        if self.table[slot] != 0 {
            return Name(self.table[slot] - 1);
        }
        reserve_tightly(&mut self.text, spelling.len());
        self.text.extend_from_slice(spelling);
        let count = push_tightly(&mut self.starts, self.text.len() as u32);
        self.table[slot] = count;
        if count as usize > self.table.len() / 4 * 3 {
            self.rehash(count);
        }
        Name(count - 1)
    }

    fn slot(&self, spelling: &[u8]) -> usize {
        let fnv = spelling
            .iter()
            .fold(0x811c_9dc5_u32, |hash, &b| (hash ^ u32::from(b)).wrapping_mul(0x0100_0193));
        let mask = self.table.len() - 1;
        let mut slot = (fnv ^ fnv >> 15) as usize & mask;
        while self.table[slot] != 0 && self.spelling(Name(self.table[slot] - 1)) != spelling {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn rehash(&mut self, count: u32) {
        let size = std::mem::take(&mut self.table).len() * 2;
        self.table = vec![0; size];
        for name in 0..count {
            let slot = self.slot(self.spelling(Name(name)));
            self.table[slot] = name + 1;
        }
    }
}

/// A value for every name, the default until it is set.
#[derive(Default)]
pub(crate) struct ByName<T>(Vec<T>);

impl<T: Copy + Default> ByName<T> {
    pub(crate) fn get(&self, name: Name) -> T {
        self.0.get(name.0 as usize).copied().unwrap_or_default()
    }

    /// Sets the value and returns the old one.
    pub(crate) fn replace(&mut self, name: Name, value: T) -> T {
        let index = name.0 as usize;
        if let Some(more) = (index + 1).checked_sub(self.0.len()) {
            reserve_tightly(&mut self.0, more);
            self.0.resize(index + 1, T::default());
        }
        std::mem::replace(&mut self.0[index], value)
    }
}
