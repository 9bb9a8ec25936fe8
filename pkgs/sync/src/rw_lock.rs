//! A lock with many readers or one writer.

use core::{
    cell::UnsafeCell,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

use crate::{
    LockResult, TryLockError, TryLockResult,
    lock::{NOT_SEND, NotSend, poisoned_if},
    raw_rw_lock::RawRwLock,
};

/// A value that many contexts may read, or one may change. As `std::sync::RwLock`.
///
/// New readers wait behind a writer that waits. A writer is lent its waiters' priority; readers
/// are not.
pub struct RwLock<T: ?Sized> {
    raw: RawRwLock,
    value: UnsafeCell<T>,
}

// SAFETY: the lock shares the value among readers, or hands it to one writer.
unsafe impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}

lock_impls!(RwLock, RawRwLock, try_read, format_args!("<locked>"));

impl<T: ?Sized> RwLock<T> {
    /// Joins the readers.
    #[track_caller]
    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> {
        self.raw.read();
        poisoned_if(self.raw.was_taken_over(), self.reader())
    }

    /// Joins the readers if there is no writer.
    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        let guard = self.raw.try_read().then(|| self.reader()).ok_or(TryLockError::WouldBlock)?;
        Ok(poisoned_if(self.raw.was_taken_over(), guard)?)
    }

    /// Becomes the writer.
    #[track_caller]
    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        self.raw.write();
        self.writer()
    }

    /// Becomes the writer if nobody holds the lock.
    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        if self.raw.try_write() { Ok(self.writer()?) } else { Err(TryLockError::WouldBlock) }
    }

    fn reader(&self) -> RwLockReadGuard<'_, T> {
        // SAFETY: the pointer comes from a reference.
        let value = unsafe { NonNull::new_unchecked(self.value.get()) };
        RwLockReadGuard { value, raw: &self.raw, borrow: PhantomData }
    }

    fn writer(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        poisoned_if(self.raw.was_taken_over(), RwLockWriteGuard { lock: self, _thread: NOT_SEND })
    }
}

/// A reader's view of a [`RwLock`], until it is dropped.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> {
    /// Not a reference, which would have to stay valid for the whole of a call that drops the guard.
    value: NonNull<T>,
    raw: &'a RawRwLock,
    borrow: PhantomData<&'a T>,
}

/// The writer's view of a [`RwLock`], until it is dropped.
#[must_use = "the lock opens as soon as the guard is dropped"]
#[clippy::has_significant_drop]
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> {
    lock: &'a RwLock<T>,
    _thread: NotSend,
}

// SAFETY: a shared guard gives only `&T`.
unsafe impl<T: ?Sized + Sync> Sync for RwLockReadGuard<'_, T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized + Sync> Sync for RwLockWriteGuard<'_, T> {}

guard_formats!(RwLockReadGuard RwLockWriteGuard);

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    /// Turns the writer into a reader, with no moment at which another writer could get in.
    pub fn downgrade(guard: Self) -> RwLockReadGuard<'a, T> {
        guard.lock.raw.add_reader();
        guard.lock.reader()
    }
}

impl<T: ?Sized> Drop for RwLockReadGuard<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the guard is a reader.
        unsafe { self.raw.end_read() };
    }
}

impl<T: ?Sized> Drop for RwLockWriteGuard<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the guard is the writer.
        unsafe { self.lock.raw.end_write() };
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
