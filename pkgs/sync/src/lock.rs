//! What `Mutex` and `RwLock` share.

use core::marker::PhantomData;

use crate::{LockResult, PoisonError};

/// A guard stays on the thread that made it, but may be shared.
pub(crate) struct NotSend(PhantomData<*const ()>);

// SAFETY: it holds nothing.
unsafe impl Sync for NotSend {}

pub(crate) const NOT_SEND: NotSend = NotSend(PhantomData);

#[inline(always)]
pub(crate) fn poisoned_if<T>(is_poisoned: bool, value: T) -> LockResult<T> {
    if is_poisoned { Err(PoisonError::new(value)) } else { Ok(value) }
}

/// The methods and traits of a lock with the fields `raw`, a `$raw`, and `value`. `$peek` is its
/// try-lock.
macro_rules! lock_impls {
    ($lock:ident, $raw:ident, $peek:ident, $locked:expr) => {
        impl<T> $lock<T> {
            /// An open lock around `value`.
            pub const fn new(value: T) -> Self {
                Self { raw: $raw::new(), value: UnsafeCell::new(value) }
            }

            /// Gives up the value.
            pub fn into_inner(self) -> LockResult<T> {
                poisoned_if(self.is_poisoned(), self.value.into_inner())
            }
        }

        impl<T: ?Sized> $lock<T> {
            /// The value, with no locking, since nobody else can have it.
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                poisoned_if(self.is_poisoned(), self.value.get_mut())
            }

            /// Whether a holder has panicked, which only a supervisor lets a program survive.
            pub fn is_poisoned(&self) -> bool {
                self.raw.is_poisoned()
            }

            /// Forgets that a holder panicked.
            pub fn clear_poison(&self) {
                self.raw.clear_poison();
            }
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
                    Err(TryLockError::Poisoned(error)) => fields.field("data", error.get_ref()),
                    Err(TryLockError::WouldBlock) => fields.field("data", &$locked),
                };
                fields.field("poisoned", &self.is_poisoned()).finish_non_exhaustive()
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
