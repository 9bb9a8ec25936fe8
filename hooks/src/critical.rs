//! One critical section for both copies of the runtime's crates.
//!
//! The firmware chooses the width of `critical-section`'s restore state, which a sysroot built
//! beforehand cannot know. So the sysroot's copy of this crate calls the program's copy.

/// Runs `work` in the program's `critical-section`. Keep it short: interrupts are masked.
#[cfg(not(freestd_in_sysroot))]
#[inline]
pub fn critical<R>(work: impl FnOnce() -> R) -> R {
    critical_section::with(|_| work())
}

#[cfg(all(freestd_sysroot, not(freestd_in_sysroot)))]
mod for_sysroot {
    use core::mem::{MaybeUninit, transmute};

    use critical_section::RestoreState;

    /// Any restore state fits.
    #[repr(C)]
    union Carrier {
        state: RestoreState,
        bits: u64,
    }

    #[unsafe(no_mangle)]
    unsafe fn __freestd_acquire() -> MaybeUninit<u64> {
        // SAFETY: the caller releases it, and the two types have one size.
        unsafe { transmute(Carrier { state: critical_section::acquire() }) }
    }

    #[unsafe(no_mangle)]
    unsafe fn __freestd_release(state: MaybeUninit<u64>) {
        // SAFETY: this is what the matching `__freestd_acquire` returned.
        unsafe { critical_section::release(transmute::<MaybeUninit<u64>, Carrier>(state).state) }
    }
}

/// Runs `work` in the program's `critical-section`. Keep it short: interrupts are masked.
#[cfg(freestd_in_sysroot)]
#[inline(always)]
pub fn critical<R>(work: impl FnOnce() -> R) -> R {
    use core::mem::MaybeUninit;
    unsafe extern "Rust" {
        fn __freestd_acquire() -> MaybeUninit<u64>;
        fn __freestd_release(state: MaybeUninit<u64>);
    }
    // SAFETY: the two calls pair up, since nothing unwinds.
    unsafe {
        let state = __freestd_acquire();
        let result = work();
        __freestd_release(state);
        result
    }
}

/// Cells that threads, interrupt handlers and cores share, by reaching them only in [`critical`].
pub struct Guarded<T>(T);

// SAFETY: one context at a time has the value, and no reference to it outlives `with`.
unsafe impl<T: Send> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    /// Guards `cells`.
    pub const fn new(cells: T) -> Self {
        Self(cells)
    }

    /// Runs `work` in a critical section.
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&T) -> R) -> R {
        critical(|| work(&self.0))
    }
}
