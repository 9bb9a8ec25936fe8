//! A cell that is written once.

use core::{
    cell::UnsafeCell,
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
};

use crate::Once;

/// A cell that any context may fill, once. As `std::sync::OnceLock`.
///
/// # Panics
/// `set`, `get_or_init` and `wait` panic in an interrupt handler if they would have to wait.
/// [`get`](Self::get) never waits.
pub struct OnceLock<T> {
    once: Once,
    // An `Option` needs no `Drop` impl, which would reject borrows that std's cell accepts.
    value: UnsafeCell<Option<T>>,
}

// SAFETY: one context writes the value, and all read it only after `once` has published it.
unsafe impl<T: Sync + Send> Sync for OnceLock<T> {}
impl<T: RefUnwindSafe + UnwindSafe> RefUnwindSafe for OnceLock<T> {}

impl<T> OnceLock<T> {
    /// An empty cell.
    #[must_use]
    pub const fn new() -> Self {
        Self { once: Once::new(), value: UnsafeCell::new(None) }
    }

    /// The value, unless the cell is empty or still being filled.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        // SAFETY: `once` has completed.
        self.once.is_completed().then(|| unsafe { self.filled() })
    }

    /// The value, unless the cell is empty.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut().as_mut()
    }

    /// The value, as soon as there is one.
    #[track_caller]
    pub fn wait(&self) -> &T {
        self.once.wait_force();
        // SAFETY: `once` has completed.
        unsafe { self.filled() }
    }

    /// Fills the cell, or hands `value` back if somebody else has.
    #[track_caller]
    pub fn set(&self, value: T) -> Result<(), T> {
        let mut value = Some(value);
        // SAFETY: only the one running initialiser touches the value.
        self.once.call_once_force(|_| unsafe { *self.value.get() = value.take() });
        value.map_or(Ok(()), Err)
    }

    /// The value, which `f` makes if the cell is empty. If `f` panics the cell stays empty.
    #[inline]
    #[track_caller]
    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        self.once.call_once_force(|_| {
            let value = f();
            // SAFETY: only the one running initialiser touches the value, which is `None`.
            unsafe { self.value.get().write(Some(value)) }
        });
        // SAFETY: `once` has completed.
        unsafe { self.filled() }
    }

    /// The value, unless the cell is empty.
    pub fn into_inner(self) -> Option<T> {
        self.value.into_inner()
    }

    /// Empties the cell, and returns what it held.
    pub fn take(&mut self) -> Option<T> {
        core::mem::take(self).into_inner()
    }

    /// # Safety
    /// `once` must have completed.
    #[inline]
    unsafe fn filled(&self) -> &T {
        // SAFETY: every initialiser leaves `Some`, and nothing writes after it.
        unsafe { (*self.value.get()).as_ref().unwrap_unchecked() }
    }
}

impl<T> Default for OnceLock<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<T> for OnceLock<T> {
    fn from(value: T) -> Self {
        Self { once: Once::completed(), value: UnsafeCell::new(Some(value)) }
    }
}

impl<T: Clone> Clone for OnceLock<T> {
    fn clone(&self) -> Self {
        self.get().cloned().map_or_else(Self::new, Self::from)
    }
}

impl<T: PartialEq> PartialEq for OnceLock<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Eq> Eq for OnceLock<T> {}

impl<T: fmt::Debug> fmt::Debug for OnceLock<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::debug_cell(f, "OnceLock", self.get())
    }
}
