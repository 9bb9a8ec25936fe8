//! The heap behind `std::alloc::System`.

use core::alloc::{GlobalAlloc, Layout};

static HEAP: freestd_mem::Heap = freestd_mem::Heap::new();

#[unsafe(no_mangle)]
unsafe fn __freestd_alloc(layout: Layout) -> *mut u8 {
    // SAFETY: `System` passes on the arguments of a `GlobalAlloc` call.
    unsafe { HEAP.alloc(layout) }
}

#[unsafe(no_mangle)]
unsafe fn __freestd_realloc(block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
    // SAFETY: as above.
    unsafe { HEAP.realloc(block, layout, new_size) }
}

#[unsafe(no_mangle)]
unsafe fn __freestd_dealloc(block: *mut u8, layout: Layout) {
    // SAFETY: as above.
    unsafe { HEAP.dealloc(block, layout) }
}
