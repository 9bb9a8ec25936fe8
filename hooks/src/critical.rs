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
#[unsafe(no_mangle)]
fn __freestd_critical(work: &mut dyn FnMut()) {
    critical(work);
}

/// Runs `work` in the program's `critical-section`. Keep it short: interrupts are masked.
#[cfg(freestd_in_sysroot)]
#[inline]
pub fn critical<R>(work: impl FnOnce() -> R) -> R {
    unsafe extern "Rust" {
        safe fn __freestd_critical(work: &mut dyn FnMut());
    }
    let (mut work, mut result) = (Some(work), None);
    __freestd_critical(&mut || result = work.take().map(|work| work()));
    // SAFETY: `__freestd_critical` calls the closure exactly once.
    unsafe { result.unwrap_unchecked() }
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
