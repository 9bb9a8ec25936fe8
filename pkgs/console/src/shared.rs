//! State that threads, interrupt handlers and both cores share.

use core::cell::UnsafeCell;

pub(crate) struct Shared<T>(UnsafeCell<T>);

// SAFETY: the value is reached only inside a critical section.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// Runs `work` in a critical section. It must call no hook, nor `with` on the same value.
    #[inline]
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: the critical section keeps out other callers, and no `work` in this crate nests.
        freestd_hooks::critical(|| work(unsafe { &mut *self.0.get() }))
    }
}
