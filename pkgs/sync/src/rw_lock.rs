//! A lock with many readers or one writer.

use core::{
    cell::UnsafeCell,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

use crate::{
    LockResult, TryLockError, TryLockResult,
    lock::{Hold, RawLock},
    wait,
};

/// A value that many contexts may read, or one may change. As `std::sync::RwLock`.
///
/// # Panics
/// `read` and `write` panic where they would wait, since the holder cannot run until they return.
pub struct RwLock<T: ?Sized> {
    raw: RawLock,
    value: UnsafeCell<T>,
}

// SAFETY: the lock shares the value among readers, or hands it to one writer.
unsafe impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}

lock_impls!(RwLock, try_read, format_args!("<locked>"));

impl<T: ?Sized> RwLock<T> {
    /// Joins the readers.
    #[track_caller]
    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> {
        let Ok(guard) = self.try_read() else { wait::for_another_thread("RwLock::read") };
        Ok(guard)
    }

    /// Joins the readers if there is no writer.
    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        Ok(self.reader(self.raw.try_read().ok_or(TryLockError::WouldBlock)?))
    }

    /// Becomes the writer.
    #[track_caller]
    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        let Ok(guard) = self.try_write() else { wait::for_another_thread("RwLock::write") };
        Ok(guard)
    }

    /// Becomes the writer if nobody holds the lock.
    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        let hold = self.raw.try_write().ok_or(TryLockError::WouldBlock)?;
        Ok(RwLockWriteGuard { lock: self, hold })
    }

    fn reader<'a>(&'a self, _hold: Hold<'a>) -> RwLockReadGuard<'a, T> {
        // SAFETY: the pointer comes from a reference.
        let value = unsafe { NonNull::new_unchecked(self.value.get()) };
        RwLockReadGuard { value, _hold, borrow: PhantomData }
    }
}

/// A reader's view of a [`RwLock`], until it is dropped.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> {
    /// Not a reference, which would have to stay valid for the whole of a call that drops the guard.
    value: NonNull<T>,
    _hold: Hold<'a>,
    borrow: PhantomData<&'a T>,
}

/// The writer's view of a [`RwLock`], until it is dropped.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> {
    lock: &'a RwLock<T>,
    hold: Hold<'a>,
}

// SAFETY: a shared guard gives only `&T`.
unsafe impl<T: ?Sized + Sync> Sync for RwLockReadGuard<'_, T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized + Sync> Sync for RwLockWriteGuard<'_, T> {}

guard_formats!(RwLockReadGuard RwLockWriteGuard);

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    /// Turns the writer into a reader, with no moment at which another writer could get in.
    pub fn downgrade(mut guard: Self) -> RwLockReadGuard<'a, T> {
        guard.hold.downgrade();
        guard.lock.reader(guard.hold)
    }
}

impl<T: ?Sized> Deref for RwLockReadGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard keeps writers out.
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> Deref for RwLockWriteGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard is the only holder.
        unsafe { &*self.lock.value.get() }
    }
}

impl<T: ?Sized> DerefMut for RwLockWriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard is the only holder.
        unsafe { &mut *self.lock.value.get() }
    }
}
