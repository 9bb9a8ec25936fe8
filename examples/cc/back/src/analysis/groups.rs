//! Many short lists in two allocations.

/// Lists of numbers, by key.
pub(crate) struct Groups {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Groups {
    /// Groups what `feed` passes to [`Self::add`], in order. It is called twice, and must repeat itself.
    pub(crate) fn new(keys: usize, mut feed: impl FnMut(&mut Self)) -> Self {
        let mut groups = Self { starts: vec![0; keys + 2], items: Vec::new() };
        feed(&mut groups);
        let mut total = 0;
        for start in &mut groups.starts {
            total += std::mem::replace(start, total);
        }
        groups.items = vec![0; total as usize];
        feed(&mut groups);
        groups
    }

    #[inline]
    pub(crate) fn add(&mut self, key: usize, item: usize) {
        let next = &mut self.starts[key + 1];
        // While counting, there is nowhere to put it.
        if let Some(place) = self.items.get_mut(*next as usize) {
            *place = item as u32;
        }
        *next += 1;
    }

    #[inline]
    pub(crate) fn get(&self, key: usize) -> &[u32] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
