//! What `Mutex` and `RwLock` share.

use core::{cell::Cell, marker::PhantomData};

use freestd_hooks::Guarded;

/// The number of readers, or [`WRITER`].
pub(crate) struct RawLock(Guarded<Cell<usize>>);

const WRITER: usize = usize::MAX;

impl RawLock {
    pub(crate) const fn new() -> Self {
        Self(Guarded::new(Cell::new(0)))
    }

    pub(crate) fn try_write(&self) -> Option<Hold<'_>> {
        self.try_hold(|holders| (holders == 0).then_some(WRITER))
    }

    pub(crate) fn try_read(&self) -> Option<Hold<'_>> {
        self.try_hold(|holders| (holders < WRITER - 1).then(|| holders + 1))
    }

    fn try_hold(&self, admit: impl FnOnce(usize) -> Option<usize>) -> Option<Hold<'_>> {
        self.0.with(|holders| admit(holders.get()).map(|more| holders.set(more)))?;
        Some(Hold { lock: self, not_send: PhantomData })
    }
}

/// One holder's share of a lock, until it is dropped.
pub(crate) struct Hold<'a> {
    lock: &'a RawLock,
    not_send: PhantomData<*const ()>,
}

// SAFETY: a shared reference to it allows nothing.
unsafe impl Sync for Hold<'_> {}

impl Hold<'_> {
    /// Turns the writer into the only reader.
    pub(crate) fn downgrade(&mut self) {
        self.lock.0.with(|holders| holders.set(1));
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.lock.0.with(|holders| holders.update(|n| if n == WRITER { 0 } else { n - 1 }));
    }
}

/// The methods and traits of a lock with the fields `raw` and `value`. `$peek` is its try-lock.
macro_rules! lock_impls {
    ($lock:ident, $peek:ident, $locked:expr) => {
        impl<T> $lock<T> {
            /// An open lock around `value`.
            pub const fn new(value: T) -> Self {
                Self { raw: RawLock::new(), value: UnsafeCell::new(value) }
            }

            /// Gives up the value.
            pub fn into_inner(self) -> LockResult<T> {
                Ok(self.value.into_inner())
            }
        }

        impl<T: ?Sized> $lock<T> {
            /// The value, with no locking, since nobody else can have it.
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                Ok(self.value.get_mut())
            }

            /// Whether a holder has panicked: never, since a panic ends the program.
            pub fn is_poisoned(&self) -> bool {
                false
            }

            /// Forgets that a holder panicked, which none has.
            pub fn clear_poison(&self) {}
        }

        impl<T: ?Sized> core::panic::UnwindSafe for $lock<T> {}
        impl<T: ?Sized> core::panic::RefUnwindSafe for $lock<T> {}

        impl<T: Default> Default for $lock<T> {
            fn default() -> Self {
                Self::new(T::default())
            }
        }

        impl<T> From<T> for $lock<T> {
            fn from(value: T) -> Self {
                Self::new(value)
            }
        }

        impl<T: ?Sized + core::fmt::Debug> core::fmt::Debug for $lock<T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let mut fields = f.debug_struct(stringify!($lock));
                match self.$peek() {
                    Ok(guard) => fields.field("data", &guard),
                    Err(_) => fields.field("data", &$locked),
                };
                fields.field("poisoned", &false).finish_non_exhaustive()
            }
        }
    };
}

/// Has guards show what they guard.
macro_rules! guard_formats {
    ($($guard:ident)*) => {$(
        impl<T: ?Sized + core::fmt::Debug> core::fmt::Debug for $guard<'_, T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                T::fmt(self, f)
            }
        }

        impl<T: ?Sized + core::fmt::Display> core::fmt::Display for $guard<'_, T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                T::fmt(self, f)
            }
        }
    )*};
}
