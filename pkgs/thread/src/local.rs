//! Values of which each thread has its own.

use alloc::boxed::Box;
use core::{
    cell::{Cell, OnceCell, RefCell},
    error::Error,
    fmt,
    ptr::NonNull,
};

use crate::running;

/// Declares [`LocalKey`]s: `static NAME: Type = initialiser;`, any number of times.
#[macro_export]
macro_rules! thread_local {
    ($($(#[$meta:meta])* $vis:vis static $name:ident: $type:ty = $init:expr);* $(;)?) => {$(
        $(#[$meta])*
        $vis const $name: $crate::LocalKey<$type> = $crate::LocalKey::__new(
            || {
                static __SLOT: $crate::__Slot<$type> = $crate::__Slot::__new();
                &__SLOT
            },
            || $init,
        );
    )*};
}

/// Where a [`LocalKey`] keeps the main thread's value. Its address names the key to other threads.
#[doc(hidden)]
pub struct __Slot<T>(OnceCell<T>);

// SAFETY: `LocalKey::slot` gives it only to the main thread.
unsafe impl<T> Sync for __Slot<T> {}

impl<T> __Slot<T> {
    pub const fn __new() -> Self {
        Self(OnceCell::new())
    }
}

/// A spawned thread's values, the newest first.
pub(crate) struct Locals(Cell<Option<NonNull<Entry>>>);

/// The head of a [`Value`].
struct Entry {
    key: *const (),
    next: Option<NonNull<Entry>>,
    is_dropped: Cell<bool>,
    drop_value: unsafe fn(NonNull<Entry>),
    free: unsafe fn(NonNull<Entry>),
}

#[repr(C)]
struct Value<T> {
    entry: Entry,
    cell: core::mem::ManuallyDrop<OnceCell<T>>,
}

impl Locals {
    pub(crate) const fn new() -> Self {
        Self(Cell::new(None))
    }

    fn entries(&self) -> impl Iterator<Item = NonNull<Entry>> {
        // SAFETY: entries live until `drop_all` ends.
        core::iter::successors(self.0.get(), |entry| unsafe { entry.as_ref() }.next)
    }

    /// `None` once the value has been dropped.
    fn cell<T>(&self, key: &'static __Slot<T>) -> Option<&OnceCell<T>> {
        let key = (&raw const *key).cast();
        // SAFETY: an entry with this key is the head of a `Value<T>`, which lives as long as the list.
        unsafe {
            let found = self.entries().find(|entry| entry.as_ref().key == key);
            let entry = found.unwrap_or_else(|| self.add::<T>(key));
            (!entry.as_ref().is_dropped.get()).then(|| &*entry.cast::<Value<T>>().as_ref().cell)
        }
    }

    #[cold]
    fn add<T>(&self, key: *const ()) -> NonNull<Entry> {
        unsafe fn drop_value<T>(entry: NonNull<Entry>) {
            // SAFETY: the entry heads a `Value<T>`, which nobody can reach any more.
            unsafe {
                core::mem::ManuallyDrop::drop(&mut (*entry.cast::<Value<T>>().as_ptr()).cell)
            };
        }
        unsafe fn free<T>(entry: NonNull<Entry>) {
            // SAFETY: the entry heads the box that is made below.
            drop(unsafe { Box::from_raw(entry.cast::<Value<T>>().as_ptr()) });
        }
        let entry = Entry {
            key,
            next: self.0.get(),
            is_dropped: Cell::new(false),
            drop_value: drop_value::<T>,
            free: free::<T>,
        };
        let value = Box::new(Value::<T> { entry, cell: Default::default() });
        let entry = NonNull::from(Box::leak(value)).cast();
        self.0.set(Some(entry));
        entry
    }

    /// A destructor may use any value that is left, and make new ones.
    pub(crate) fn drop_all(&self) {
        // SAFETY: the thread has returned, so no value is lent, and each is dropped and freed once.
        unsafe {
            while let Some(entry) =
                self.entries().find(|entry| !entry.as_ref().is_dropped.replace(true))
            {
                (entry.as_ref().drop_value)(entry);
            }
            while let Some(entry) = self.0.get() {
                self.0.set(entry.as_ref().next);
                (entry.as_ref().free)(entry);
            }
        }
    }
}

/// The key to a value that is made on a thread's first use of it. See [`thread_local!`].
///
/// # Panics
/// Every method but `try_with` panics once the value has been dropped, and in an interrupt handler.
pub struct LocalKey<T: 'static> {
    slot: fn() -> &'static __Slot<T>,
    init: fn() -> T,
}

/// A thread's local value has been dropped, or the caller is no thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccessError;

impl fmt::Display for AccessError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("already destroyed")
    }
}

impl Error for AccessError {}

impl<T> LocalKey<T> {
    #[doc(hidden)]
    pub const fn __new(slot: fn() -> &'static __Slot<T>, init: fn() -> T) -> Self {
        Self { slot, init }
    }

    /// Lends the thread's value to `work`.
    #[inline]
    #[track_caller]
    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> R {
        let Ok(result) = self.try_with(work) else { refuse() };
        result
    }

    /// Lends the thread's value to `work`, unless the caller is no thread.
    #[inline]
    pub fn try_with<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> Result<R, AccessError> {
        let slot = self.slot()?;
        Ok(work(slot.get().unwrap_or_else(|| {
            // The initialiser may use this key too, and then that value stays.
            let value = (self.init)();
            slot.get_or_init(|| value)
        })))
    }

    #[inline]
    fn slot(&self) -> Result<&OnceCell<T>, AccessError> {
        if !freestd_sched::is_thread() {
            return Err(AccessError);
        }
        match running::get() {
            None => Ok(&(self.slot)().0),
            Some(running) => {
                // SAFETY: it is the caller's own, and lasts for as long as the caller runs.
                unsafe { running.as_ref() }.locals.cell((self.slot)()).ok_or(AccessError)
            }
        }
    }

    /// Starts with `value`, so that the initialiser never runs, or else has `update` store it.
    #[track_caller]
    fn start_or(&'static self, value: T, update: impl FnOnce(&T, T)) {
        let Ok(slot) = self.slot() else { refuse() };
        match slot.get() {
            Some(present) => update(present, value),
            None => drop(slot.set(value)),
        }
    }
}

#[cold]
#[track_caller]
fn refuse() -> ! {
    panic!("cannot use a thread-local value in an interrupt handler, or once it has been dropped")
}

impl<T> LocalKey<Cell<T>> {
    /// Sets the value, without running the initialiser.
    #[track_caller]
    pub fn set(&'static self, value: T) {
        self.start_or(Cell::new(value), |cell, new| cell.set(new.into_inner()));
    }

    /// A copy of the value.
    #[track_caller]
    pub fn get(&'static self) -> T
    where
        T: Copy,
    {
        self.with(Cell::get)
    }

    /// Takes the value, and leaves the type's default.
    #[track_caller]
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(Cell::take)
    }

    /// Sets the value, and returns the old one.
    #[track_caller]
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T> LocalKey<RefCell<T>> {
    /// Lends the value to `work`.
    #[track_caller]
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> R {
        self.with(|cell| work(&cell.borrow()))
    }

    /// Lends the value to `work`, to change.
    #[track_caller]
    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, work: F) -> R {
        self.with(|cell| work(&mut cell.borrow_mut()))
    }

    /// Sets the value, without running the initialiser.
    #[track_caller]
    pub fn set(&'static self, value: T) {
        self.start_or(RefCell::new(value), |cell, new| drop(cell.replace(new.into_inner())));
    }

    /// Takes the value, and leaves the type's default.
    #[track_caller]
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(RefCell::take)
    }

    /// Sets the value, and returns the old one.
    #[track_caller]
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T> fmt::Debug for LocalKey<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalKey").finish_non_exhaustive()
    }
}
