//! A growing slice in memory that needs no clearing first.

use core::mem::MaybeUninit;

pub(crate) type Buffer<T> = [MaybeUninit<T>];

#[inline(always)]
pub(crate) const fn uninit<T: Copy, const N: usize>() -> [MaybeUninit<T>; N] {
    [MaybeUninit::uninit(); N]
}

/// Items pushed onto a borrowed buffer.
pub(crate) struct Stack<'a, T> {
    buffer: &'a mut Buffer<T>,
    /// At most `buffer.len()`; this many items are initialised.
    len: usize,
}

impl<'a, T: Copy> Stack<'a, T> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a mut Buffer<T>) -> Self {
        Self { buffer, len: 0 }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Every buffer is sized for its worst case, so a release build links no panic for a full one.
    #[inline(always)]
    pub(crate) fn push<const N: usize>(&mut self, items: [T; N]) {
        let free = self.buffer.get_mut(self.len..).and_then(|free| free.first_chunk_mut::<N>());
        debug_assert!(free.is_some(), "the buffer is too small");
        if let Some(slots) = free {
            for (slot, item) in slots.iter_mut().zip(items) {
                slot.write(item);
            }
            self.len += N;
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let last = *self.items().last()?;
        self.len -= 1;
        Some(last)
    }

    #[inline(always)]
    pub(crate) fn items(&mut self) -> &mut [T] {
        Stack { buffer: &mut *self.buffer, len: self.len }.into_items()
    }

    #[inline(always)]
    pub(crate) fn into_buffer(self) -> &'a mut Buffer<T> {
        self.buffer
    }

    #[inline(always)]
    pub(crate) fn into_items(self) -> &'a mut [T] {
        // SAFETY: `push` has initialised the first `len` slots, which lie within the buffer.
        unsafe { self.buffer.get_unchecked_mut(..self.len).assume_init_mut() }
    }
}
