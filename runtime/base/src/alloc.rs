//! Memory allocation.

pub use alloc_crate::alloc::*;

// The heap is the facade's, since it takes the program's own critical section.
unsafe extern "Rust" {
    fn __freestd_alloc(layout: Layout) -> *mut u8;
    fn __freestd_realloc(block: *mut u8, layout: Layout, new_size: usize) -> *mut u8;
    fn __freestd_dealloc(block: *mut u8, layout: Layout);
}

/// The heap over the board's free RAM, which is the default global allocator.
#[derive(Clone, Copy, Debug, Default)]
pub struct System;

// SAFETY: every call goes unchanged to one allocator.
unsafe impl GlobalAlloc for System {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        unsafe { __freestd_alloc(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        unsafe { __freestd_realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is our caller's.
        unsafe { __freestd_dealloc(block, layout) }
    }
}
