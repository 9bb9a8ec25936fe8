//! A lock with one holder.

use core::{
    cell::UnsafeCell,
    ops::{Deref, DerefMut},
};

use crate::{
    LockResult, TryLockError, TryLockResult,
    lock::{Hold, RawLock},
    wait,
};

/// A value that one context has at a time. As `std::sync::Mutex`.
///
/// Interrupts stay enabled while it is held, so a handler should use [`try_lock`](Self::try_lock).
pub struct Mutex<T: ?Sized> {
    raw: RawLock,
    value: UnsafeCell<T>,
}

// SAFETY: the lock hands the value to one context at a time.
unsafe impl<T: ?Sized + Send> Sync for Mutex<T> {}

lock_impls!(Mutex, try_lock, "<locked>");

impl<T: ?Sized> Mutex<T> {
    /// Takes the lock.
    ///
    /// # Panics
    /// If it is held, since its holder cannot run until this returns.
    #[track_caller]
    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        Ok(self.acquire())
    }

    /// Takes the lock if it is open.
    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        let _hold = self.raw.try_write().ok_or(TryLockError::WouldBlock)?;
        Ok(MutexGuard { mutex: self, _hold })
    }

    #[track_caller]
    pub(crate) fn acquire(&self) -> MutexGuard<'_, T> {
        let Ok(guard) = self.try_lock() else { wait::for_another_thread("Mutex::lock") };
        guard
    }
}

/// The value of a locked [`Mutex`]. Dropping it opens the lock.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct MutexGuard<'a, T: ?Sized + 'a> {
    mutex: &'a Mutex<T>,
    _hold: Hold<'a>,
}

// SAFETY: a shared guard gives only `&T`.
unsafe impl<T: ?Sized + Sync> Sync for MutexGuard<'_, T> {}

guard_formats!(MutexGuard);

impl<'a, T: ?Sized> MutexGuard<'a, T> {
    pub(crate) fn unlock(guard: Self) -> &'a Mutex<T> {
        guard.mutex
    }
}

impl<T: ?Sized> Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard is the only holder.
        unsafe { &*self.mutex.value.get() }
    }
}

impl<T: ?Sized> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard is the only holder.
        unsafe { &mut *self.mutex.value.get() }
    }
}
