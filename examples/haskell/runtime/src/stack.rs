//! A thread's two stacks, which grow towards each other in one allocation.

use crate::{at, at_mut, heap, unsound, value::Value};

/// The control stack holds return addresses. Under each [`stub::UPDATE`] or [`stub::END_CATCH`] it
/// also holds where the thunk or the handler is on the data stack.
///
/// [`stub::UPDATE`]: crate::bytecode::stub::UPDATE
/// [`stub::END_CATCH`]: crate::bytecode::stub::END_CATCH
#[derive(Default)]
pub(crate) struct Stack {
    pub(crate) words: Vec<u32>,
    /// The data stack is the words below this.
    pub(crate) sp: usize,
    /// The control stack is the words from this on.
    pub(crate) rp: usize,
}

impl Stack {
    pub(crate) fn room(&self) -> usize {
        self.rp - self.sp
    }

    pub(crate) fn used(&self) -> usize {
        self.words.len() - self.room()
    }

    pub(crate) fn data(&mut self) -> &mut [Value] {
        self.words.get_mut(..self.sp).unwrap_or_else(|| unsound())
    }

    #[inline(never)]
    pub(crate) fn slot(&self, slot: usize) -> Value {
        at(&self.words, self.sp.wrapping_sub(slot + 1))
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, value: Value) {
        *at_mut(&mut self.words, self.sp) = value;
        self.sp += 1;
    }

    #[inline(never)]
    pub(crate) fn pop(&mut self) -> Value {
        self.sp -= 1;
        at(&self.words, self.sp)
    }

    #[inline(never)]
    pub(crate) fn push_control(&mut self, word: usize) {
        self.rp -= 1;
        *at_mut(&mut self.words, self.rp) = word as u32;
    }

    #[inline(never)]
    pub(crate) fn pop_control(&mut self) -> usize {
        self.rp += 1;
        at(&self.words, self.rp - 1) as usize
    }

    /// Makes room for so many words, unless that needs more than `limit` or than memory allows.
    pub(crate) fn reserve(&mut self, room: usize, limit: usize) -> bool {
        if self.room() >= room {
            return true;
        }
        let (old, least) = (self.words.len(), self.used() + room);
        let sizes = [least + least / 2, least + least / 8].map(|size| size.min(limit));
        let grown = least <= limit && sizes.iter().any(|&size| heap::grow(&mut self.words, size));
        self.move_control(old, self.words.len());
        grown
    }

    /// Gives back most of a stack that was once deep, keeping room for so many words.
    pub(crate) fn trim(&mut self, room: usize) {
        let length = (self.used() + room) * 2;
        if self.words.len() > length * 2 + 1024 {
            self.move_control(self.words.len(), length);
            heap::shrink(&mut self.words, length);
        }
    }

    fn move_control(&mut self, old_end: usize, new_end: usize) {
        let start = new_end - (old_end - self.rp);
        self.words.copy_within(self.rp..old_end, start);
        self.rp = start;
    }
}
