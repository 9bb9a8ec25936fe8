//! Memory for machines with no operating system.
//!
//! | type | use it for |
//! |---|---|
//! | [`Heap`] | general allocation in bounded time; the default global allocator |
//! | [`Bump`] | the smallest global allocator, when little is ever freed |
//! | [`Arena`] | scratch values that are all freed at once, with no `unsafe` and no lock |
//! | [`Tracker`] | counting what any other allocator does |
#![cfg_attr(not(test), no_std)]

mod arena;
mod bump;
mod heap;
mod tracker;

pub use arena::{Arena, OutOfMemory};
pub use bump::Bump;
pub use heap::{BoardRam, Fixed, Heap, Source};
pub use tracker::{Stats, Tracker};

use core::alloc::{GlobalAlloc, Layout};

/// `realloc` for a block that cannot stay where it is. It copies with no lock held.
///
/// # Safety
/// As for [`GlobalAlloc::realloc`].
#[inline]
unsafe fn relocate(from: &impl GlobalAlloc, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    // SAFETY: the caller vouches for `size` and `old`, and a new block overlaps no live one.
    unsafe {
        let new = from.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !new.is_null() {
            new.copy_from_nonoverlapping(old, layout.size().min(size));
            from.dealloc(old, layout);
        }
        new
    }
}
