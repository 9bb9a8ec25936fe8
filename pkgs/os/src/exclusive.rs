//! A lock for a program that has one thread.

use core::{
    cell::{Cell, UnsafeCell},
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

pub(crate) struct Exclusive<T> {
    held: Cell<bool>,
    value: UnsafeCell<T>,
}

// SAFETY: `held` is touched only in a critical section, and `value` only by the one who set it.
unsafe impl<T: Send> Sync for Exclusive<T> {}

pub(crate) struct Guard<'a, T>(&'a Exclusive<T>, PhantomData<&'a mut T>);

impl<T> Exclusive<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self { held: Cell::new(false), value: UnsafeCell::new(value) }
    }

    pub(crate) fn lock(&self) -> Guard<'_, T> {
        let held = freestd_hooks::critical(|| self.held.replace(true));
        assert!(!held, "deadlock: stdin, a pipe or the environment is already locked");
        Guard(self, PhantomData)
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this is the only guard.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this is the only guard.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        freestd_hooks::critical(|| self.0.held.set(false));
    }
}
