//! Where a heap gets more memory.

use core::ptr::NonNull;

/// Gives a [`Heap`](super::Heap) more memory when it is full.
///
/// # Safety
/// Each region must be RAM that nothing else uses while the heap lives. A region that starts where
/// the one before it ended must be usable as one piece with it.
pub unsafe trait Source {
    /// A region, of at least `wanted` bytes if possible; `None` when there is no more.
    ///
    /// It runs in the heap's critical section, so it must be short and must not use that heap.
    fn more(&self, wanted: usize) -> Option<NonNull<[u8]>>;
}

/// The board's free RAM, from the `freestd_heap` hook.
#[derive(Clone, Copy, Debug)]
pub struct BoardRam;

// SAFETY: the hook's contract is that it gives its RAM away.
unsafe impl Source for BoardRam {
    #[inline]
    fn more(&self, wanted: usize) -> Option<NonNull<[u8]>> {
        freestd_hooks::heap(wanted)
    }
}

/// No source: the heap has only the regions that it is given.
#[derive(Clone, Copy, Debug)]
pub struct Fixed;

// SAFETY: it gives no region.
unsafe impl Source for Fixed {
    #[inline]
    fn more(&self, _: usize) -> Option<NonNull<[u8]>> {
        None
    }
}
