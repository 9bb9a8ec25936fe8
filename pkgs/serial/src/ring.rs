//! A queue of bytes that is changed through a shared reference, and is all zeros when new.

use core::cell::Cell;

// With the counts first, they are in reach of Thumb's short offsets.
#[repr(C)]
pub(crate) struct Ring<const N: usize> {
    // Both counts wrap, which is sound because N divides their range.
    pushed: Cell<usize>,
    popped: Cell<usize>,
    bytes: [Cell<u8>; N],
}

impl<const N: usize> Ring<N> {
    pub(crate) const fn new() -> Self {
        const { assert!(N.is_power_of_two() && N >= 2, "a ring's size is a power of two, 2 or more") };
        Self { pushed: Cell::new(0), popped: Cell::new(0), bytes: [const { Cell::new(0) }; N] }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pushed.get() == self.popped.get()
    }

    pub(crate) fn room(&self) -> usize {
        N.wrapping_sub(self.pushed.get().wrapping_sub(self.popped.get()))
    }

    /// The caller has checked that there is [`room`](Self::room).
    pub(crate) fn push(&self, byte: u8) {
        self.bytes[self.pushed.get() % N].set(byte);
        self.pushed.update(|count| count.wrapping_add(1));
    }

    /// Removes and returns the oldest byte, if `accept` takes it.
    pub(crate) fn pop_if(&self, accept: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.bytes[self.popped.get() % N].get();
        (!self.is_empty() && accept(byte)).then(|| {
            self.popped.update(|count| count.wrapping_add(1));
            byte
        })
    }
}
