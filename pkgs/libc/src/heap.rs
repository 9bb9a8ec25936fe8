//! `malloc` and its family, on the heap that Rust uses. The heap knows each block's size, so C pays
//! for no second header.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    ffi::c_void,
    ptr::{self, NonNull},
};
use std::alloc::System;

use freestd_hooks::Guarded;

use crate::{
    call::{EINVAL, ENOMEM, Errno},
    spares::{self, ALIGN, layout_of},
};

unsafe extern "C" {
    /// Sets `errno` from a call's result.
    safe fn freestd_libc_check(result: isize) -> isize;
}

#[cold]
#[inline(never)]
fn fail(Errno(code): Errno) -> *mut c_void {
    freestd_libc_check(-isize::from(code));
    ptr::null_mut()
}

/// What `call` gives for a layout of `size` bytes, which is never empty.
#[inline(always)]
fn obtain(size: usize, align: usize, call: impl FnOnce(Layout) -> *mut u8) -> *mut c_void {
    match Layout::from_size_align(size.max(ALIGN), align).map(call) {
        Ok(block) if !block.is_null() => block.cast(),
        _ => fail(ENOMEM),
    }
}

#[unsafe(no_mangle)]
extern "C" fn malloc(size: usize) -> *mut c_void {
    spares::take(size).map_or_else(from_heap, |block| block.as_ptr().cast())
}

#[inline(never)]
fn from_heap(size: usize) -> *mut c_void {
    // SAFETY: the layout is not empty.
    obtain(size, ALIGN, |layout| unsafe { System.alloc(layout) })
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    let size = count.saturating_mul(size);
    // The optimiser would turn `malloc` and then zeros into a call of `calloc`.
    let block = core::hint::black_box(malloc(size));
    if !block.is_null() {
        // SAFETY: the block is new, and that large.
        unsafe { block.write_bytes(0, size) };
    }
    block
}

#[unsafe(no_mangle)]
extern "C" fn memalign(align: usize, size: usize) -> *mut c_void {
    if !align.is_power_of_two() {
        return fail(EINVAL);
    }
    // SAFETY: the layout is not empty.
    obtain(size, align.max(ALIGN), |layout| unsafe { System.alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut c_void) {
    // SAFETY: C's contract, that the block is live and from this family.
    unsafe {
        if let Some(Err(capacity)) = NonNull::new(block).map(|it| spares::keep(it.cast())) {
            to_heap(block, capacity);
        }
    }
}

#[inline(never)]
unsafe fn to_heap(block: *mut c_void, capacity: usize) {
    // SAFETY: as for `free`, and see `layout_of`.
    unsafe { System.dealloc(block.cast(), Layout::from_size_align_unchecked(capacity, ALIGN)) }
}

/// As in glibc, a size of 0 frees the block.
#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    if block.is_null() {
        return malloc(size);
    }
    // SAFETY: as for `free`, and `obtain` checks the size.
    unsafe {
        if size == 0 {
            free(block);
            return ptr::null_mut();
        }
        obtain(size, ALIGN, |new| System.realloc(block.cast(), layout_of(block.cast()), new.size()))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc_usable_size(block: *mut c_void) -> usize {
    // SAFETY: as for `free`.
    if block.is_null() { 0 } else { unsafe { layout_of(block.cast()) }.size() }
}

/// The break, in a region of the heap. A step that does not fit starts a new region, just as the
/// break jumps on Unix when something else has moved it.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_sbrk(step: isize) -> *mut c_void {
    const LEAST_REGION: usize = 16 << 10;
    /// The region's start, the break and the region's end.
    static REGION: Guarded<Cell<[usize; 3]>> = Guarded::new(Cell::new([0; 3]));

    let moved = REGION.with(|region| {
        let [start, old, end] = region.get();
        let new = old.checked_add_signed(step).filter(|new| (start.max(1)..=end).contains(new))?;
        region.set([start, new, end]);
        Some(old)
    });
    match (moved, usize::try_from(step)) {
        (Some(old), _) => ptr::with_exposed_provenance_mut(old),
        (None, Err(_)) => fail(ENOMEM),
        (None, Ok(step)) => {
            let size = step.max(LEAST_REGION);
            let block = malloc(size);
            if let start @ 1.. = block.expose_provenance() {
                REGION.with(|region| region.set([start, start + step, start + size]));
            }
            block
        }
    }
}
