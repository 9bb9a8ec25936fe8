//! The scheduler's lock, and the cells that it guards.

use core::cell::UnsafeCell;

use crate::backend::{self, Wakeups};

/// Proof that the scheduler's lock is held.
pub struct Locked {
    pub(crate) wakeups: Wakeups,
}

/// Runs `work` under the scheduler's lock, then lets any thread that it woke preempt the caller.
/// Keep it short: interrupts are masked.
#[inline(always)]
pub fn locked<R>(work: impl FnOnce(&mut Locked) -> R) -> R {
    let mut lock = Locked { wakeups: Wakeups::default() };
    let result = backend::critical(|| work(&mut lock));
    lock.wakeups.deliver();
    result
}

/// A cell that only the holder of the scheduler's lock can use.
#[repr(transparent)]
pub struct Slot<T>(UnsafeCell<T>);

// SAFETY: one context at a time has a `Locked`, and no reference to the value is given out.
unsafe impl<T: Send> Sync for Slot<T> {}
impl<T> core::panic::RefUnwindSafe for Slot<T> {}

impl<T> Slot<T> {
    /// A cell that holds `value`.
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// Stores `value`, and returns what was there.
    #[inline(always)]
    pub fn replace(&self, _: &Locked, value: T) -> T {
        // SAFETY: the lock keeps every other context out.
        unsafe { self.0.get().replace(value) }
    }
}

impl<T: Copy> Slot<T> {
    /// The value.
    #[inline(always)]
    pub fn get(&self, _: &Locked) -> T {
        // SAFETY: the lock keeps every other context out.
        unsafe { self.0.get().read() }
    }

    /// Stores `value`.
    #[inline(always)]
    pub fn set(&self, lock: &Locked, value: T) {
        self.replace(lock, value);
    }

    /// Stores what `change` makes of the value, and returns that.
    #[inline(always)]
    pub fn update(&self, lock: &Locked, change: impl FnOnce(T) -> T) -> T {
        let value = change(self.get(lock));
        self.set(lock, value);
        value
    }

    /// The value, read with no lock. It must be no larger than a word.
    #[inline(always)]
    pub(crate) fn peek(&self) -> T {
        // SAFETY: the machine reads a word in one piece.
        backend::one_access(|| unsafe { self.0.get().read_volatile() })
    }

    /// Stores `value` with no lock. An atomic store would take it, on a chip that has no
    /// compare-and-swap.
    #[inline(always)]
    pub(crate) fn poke(&self, value: T) {
        // SAFETY: the machine writes a word in one piece.
        backend::one_access(|| unsafe { self.0.get().write_volatile(value) });
    }

    /// # Safety
    ///
    /// No other context may write the cell meanwhile.
    #[cfg(target_os = "none")]
    #[inline(always)]
    pub(crate) unsafe fn get_unlocked(&self) -> T {
        // SAFETY: the caller's promise.
        unsafe { self.0.get().read() }
    }
}
