//! The allocation behind an `Arc`: a header, and the value straight after it.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use core::{alloc::Layout, cell::Cell, ptr::NonNull};

use critical_section::Mutex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) strong: usize,
    /// The `Weak`s, plus one until the value has been dropped or moved out.
    pub(super) weak: usize,
}

impl Counts {
    pub(super) const UNIQUE: Self = Self { strong: 1, weak: 1 };
}

struct Header {
    counts: Mutex<Cell<Counts>>,
    // Kept because stable Rust cannot ask a dropped value for its layout.
    layout: Layout,
}

/// Where the value lies in an allocation of this alignment.
fn value_offset(align: usize) -> usize {
    size_of::<Header>().next_multiple_of(align)
}

/// Allocates a header, and returns the room for the value.
pub(super) fn allocate(value: Layout, counts: Counts) -> NonNull<u8> {
    let Ok((layout, _)) = Layout::new::<Header>().extend(value) else {
        panic!("capacity overflow")
    };
    // SAFETY: the layout is not empty, and `extend` put the value at `value_offset`.
    unsafe {
        let start = NonNull::new(alloc(layout)).unwrap_or_else(|| handle_alloc_error(layout));
        let value = start.add(value_offset(layout.align()));
        header(value).write(Header { counts: Mutex::new(Cell::new(counts)), layout });
        value
    }
}

unsafe fn header(value: NonNull<u8>) -> NonNull<Header> {
    // SAFETY: callers pass what `allocate` returned.
    unsafe { value.cast().sub(1) }
}

/// Reads or changes both counts in one step.
///
/// # Safety
/// `value` must come from [`allocate`], and the caller must own one of its counts.
#[inline]
pub(super) unsafe fn counts<R>(value: NonNull<u8>, change: impl FnOnce(&mut Counts) -> R) -> R {
    critical_section::with(|cs| {
        // SAFETY: the header is live. Whoever frees it takes the lock first, so after this ends.
        let cell = unsafe { header(value).as_ref() }.counts.borrow(cs);
        let mut counts = cell.get();
        let result = change(&mut counts);
        cell.set(counts);
        result
    })
}

/// Adds one to a count. Only leaking billions of handles can overflow it.
#[inline]
pub(super) fn increment(count: &mut usize) {
    *count = count.checked_add(1).unwrap_or_else(|| panic!("Arc counter overflow"));
}

/// Takes one from a count, and says whether that was the last.
#[inline]
pub(super) fn decrement(count: &mut usize) -> bool {
    *count -= 1;
    *count == 0
}

/// # Safety
/// `value` must come from [`allocate`], and both its counts must be 0.
pub(super) unsafe fn free(value: NonNull<u8>) {
    // SAFETY: this undoes `allocate`.
    unsafe {
        let layout = header(value).as_ref().layout;
        dealloc(value.sub(value_offset(layout.align())).as_ptr(), layout);
    }
}
