//! The one operation from which every atomic that the hardware lacks is made.

use core::sync::atomic::{Ordering::SeqCst, fence};

/// Replaces the value at `cell` unless `change`, which must be short, declines. Returns the old one.
///
/// # Safety
/// `cell` must be live and aligned, and every write to it must come through here.
#[inline(always)]
pub(crate) unsafe fn update<T: Copy>(cell: *mut T, change: impl FnOnce(T) -> Option<T>) -> T {
    // The lock orders only what takes it. The fences order this among native atomics as well.
    fence(SeqCst);
    // SAFETY: the contract is our caller's.
    let old = unsafe { update_unfenced(cell, change) };
    fence(SeqCst);
    old
}

/// As [`update`], for a caller that has its own fences.
#[inline(always)]
pub(crate) unsafe fn update_unfenced<T: Copy>(
    cell: *mut T,
    change: impl FnOnce(T) -> Option<T>,
) -> T {
    // SAFETY: every write takes the lock. Volatile, so that a native load sees it whole.
    critical_section::with(|_| unsafe {
        let old = cell.read_volatile();
        if let Some(new) = change(old) {
            cell.write_volatile(new);
        }
        old
    })
}
