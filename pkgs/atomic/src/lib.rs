//! Every atomic type of `std`, and [`Arc`], on every chip.
//!
//! A width that the hardware has is `core`'s own type. The others work in a critical section, so
//! they are sound against interrupts and other cores. [`capability`] says which is which.
#![cfg_attr(not(test), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(all(feature = "alloc", any(test, not(target_has_atomic = "ptr"))))]
mod arc;
pub mod capability;
#[cfg(any(test, not(target_has_atomic = "64")))]
mod emulated;
#[cfg(all(freestd_sysroot, not(lock_free = "64")))]
mod libcalls;
#[cfg(any(test, not(lock_free = "64")))]
#[allow(dead_code, reason = "the firmware may give the work to portable-atomic")]
mod locked;

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use alloc::sync::{Arc, Weak};

#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub use arc::{Arc, Weak};

/// Every name of `std::sync::atomic`.
pub mod atomic {
    pub use core::sync::atomic::*;

    // These shadow any load-and-store-only types of the glob above.
    #[cfg(not(target_has_atomic = "ptr"))]
    #[expect(deprecated, reason = "std has the names")]
    pub use crate::emulated::{
        ATOMIC_BOOL_INIT, ATOMIC_ISIZE_INIT, ATOMIC_USIZE_INIT, AtomicBool, AtomicI8, AtomicI16,
        AtomicI32, AtomicIsize, AtomicPtr, AtomicU8, AtomicU16, AtomicU32, AtomicUsize,
    };
    #[cfg(not(target_has_atomic = "64"))]
    pub use crate::emulated::{AtomicI64, AtomicU64};
}
