//! A flag that either core or a handler raises. An atomic store would take the lock between the cores.

use core::sync::atomic::{AtomicBool, Ordering::Acquire};

pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub(crate) const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    pub(crate) fn raise(&self) {
        self.set(true);
    }

    /// Lowers it if it is raised. A raise that is lost to this came before the caller acts on it.
    pub(crate) fn take(&self) -> bool {
        self.0.load(Acquire).then(|| self.set(false)).is_some()
    }

    fn set(&self, value: bool) {
        // SAFETY: a byte is written in one piece, and nothing exchanges it.
        unsafe { self.0.as_ptr().write_volatile(value) };
    }
}
