//! Values of which each thread has its own.

use core::{
    cell::{Cell, OnceCell, RefCell},
    error::Error,
    fmt,
};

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

/// Where a [`LocalKey`] keeps the thread's value.
#[doc(hidden)]
pub struct __Slot<T>(OnceCell<T>);

// SAFETY: `LocalKey::slot` refuses interrupt handlers and other cores, which leaves the program's one thread.
#[cfg(target_os = "none")]
unsafe impl<T> Sync for __Slot<T> {}

impl<T> __Slot<T> {
    pub const fn __new() -> Self {
        Self(OnceCell::new())
    }
}

/// The key to a value that is made on a thread's first use of it. See [`thread_local!`].
///
/// # Panics
/// An interrupt handler or a second core is no thread, so there every method but `try_with` panics.
pub struct LocalKey<T: 'static> {
    slot: fn() -> &'static __Slot<T>,
    init: fn() -> T,
}

/// An interrupt handler or a second core asked for a thread's local value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccessError;

impl fmt::Display for AccessError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("an interrupt handler or a second core cannot use a thread-local value")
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
        let is_thread = !freestd_hooks::in_interrupt() && freestd_hooks::core_id() == 0;
        if is_thread { Ok(&(self.slot)().0) } else { Err(AccessError) }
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
    panic!("an interrupt handler or a second core cannot use a thread-local value")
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
