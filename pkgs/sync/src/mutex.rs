//! A lock with one holder.

use core::{
    cell::UnsafeCell,
    ops::{Deref, DerefMut},
};

use freestd_sched::RawMutex;

use crate::{
    LockResult, TryLockError, TryLockResult,
    lock::{NOT_SEND, NotSend, poisoned_if},
};

/// A value that one context has at a time. As `std::sync::Mutex`.
///
/// Its holder runs at the priority of its most urgent waiter. Interrupts stay enabled while it is
/// held, so a handler should use [`try_lock`](Self::try_lock).
pub struct Mutex<T: ?Sized> {
    raw: RawMutex,
    value: UnsafeCell<T>,
}

// SAFETY: the lock hands the value to one context at a time.
unsafe impl<T: ?Sized + Send> Sync for Mutex<T> {}

lock_impls!(Mutex, RawMutex, try_lock, "<locked>");

impl<T: ?Sized> Mutex<T> {
    /// Takes the lock.
    ///
    /// # Panics
    /// If the calling thread holds it, or if an interrupt handler would have to wait.
    #[inline(always)]
    #[track_caller]
    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        self.raw.lock();
        self.guard()
    }

    /// Takes the lock if it is open.
    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        if self.raw.try_lock() { Ok(self.guard()?) } else { Err(TryLockError::WouldBlock) }
    }

    #[inline(always)]
    fn guard(&self) -> LockResult<MutexGuard<'_, T>> {
        poisoned_if(self.raw.was_taken_over(), MutexGuard { mutex: self, _thread: NOT_SEND })
    }
}

/// The value of a locked [`Mutex`]. Dropping it opens the lock.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct MutexGuard<'a, T: ?Sized + 'a> {
    mutex: &'a Mutex<T>,
    _thread: NotSend,
}

// SAFETY: a shared guard gives only `&T`.
unsafe impl<T: ?Sized + Sync> Sync for MutexGuard<'_, T> {}

guard_formats!(MutexGuard);

impl<'a, T: ?Sized> MutexGuard<'a, T> {
    pub(crate) fn unlock(guard: Self) -> &'a Mutex<T> {
        guard.mutex
    }
}

impl<T: ?Sized> Drop for MutexGuard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the guard is the holder.
        unsafe { self.mutex.raw.unlock() };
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
