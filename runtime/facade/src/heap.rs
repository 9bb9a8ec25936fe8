//! The heap behind `std::alloc::System`.

use core::alloc::{GlobalAlloc, Layout};

static HEAP: freestd_mem::Heap = freestd_mem::Heap::new();

/// What `attempt` gives, if need be after C's `malloc` has given back the blocks that it keeps.
#[inline(always)]
fn with_all_memory(attempt: impl Fn() -> *mut u8) -> *mut u8 {
    #[cfg(all(feature = "c", freestd_sysroot, target_arch = "arm"))]
    loop {
        let block = attempt();
        if !block.is_null() || !crate::c::release_spares() {
            return block;
        }
    }
    #[cfg(not(all(feature = "c", freestd_sysroot, target_arch = "arm")))]
    attempt()
}

#[unsafe(no_mangle)]
unsafe fn __freestd_alloc(layout: Layout) -> *mut u8 {
    // SAFETY: `System` passes on the arguments of a `GlobalAlloc` call.
    with_all_memory(|| unsafe { HEAP.alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe fn __freestd_realloc(block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
    // SAFETY: as above, and a failure leaves the block as it was.
    with_all_memory(|| unsafe { HEAP.realloc(block, layout, new_size) })
}

#[unsafe(no_mangle)]
unsafe fn __freestd_dealloc(block: *mut u8, layout: Layout) {
    // SAFETY: as above.
    unsafe { HEAP.dealloc(block, layout) }
}

/// For C's `free`, which is given no size.
#[cfg(feature = "c")]
#[unsafe(no_mangle)]
unsafe fn __freestd_capacity(block: *mut u8) -> usize {
    // SAFETY: the caller is in a critical section, and passes a live block of `System`'s.
    unsafe { HEAP.capacity(block) }
}
