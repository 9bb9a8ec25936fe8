//! The atomic types that a stock `core` lacks, or has without compare-and-swap.
//!
//! Every operation is sequentially consistent, whatever ordering it is given.
#![cfg_attr(test, allow(dead_code, unreachable_pub))]

mod backend;

use core::{
    cell::UnsafeCell,
    fmt,
    panic::RefUnwindSafe,
    sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst},
};

use backend::Value;

/// Defines methods that replace the value by an expression of it and an operand.
macro_rules! fetch {
    ($ty:ty, $operand:ty: $($name:ident |$old:pat_param, $arg:ident| $new:expr;)+) => {$(
        #[doc = concat!("As std's `", stringify!($name), "`. Returns the previous value.")]
        #[inline]
        pub fn $name(&self, $arg: $operand, _order: Ordering) -> $ty {
            self.change(|$old| Some($new))
        }
    )+};
}

/// Defines an atomic type, with what all of them have.
macro_rules! atomic {
    ($name:ident $(<$param:ident>)?, $ty:ty, align $align:literal) => {
        #[doc = concat!("As `std::sync::atomic::", stringify!($name), "`, but not lock-free.")]
        #[repr(C, align($align))]
        pub struct $name$(<$param>)?(UnsafeCell<$ty>);

        // SAFETY: the value is plain data.
        unsafe impl$(<$param>)? Send for $name$(<$param>)? {}
        // SAFETY: every shared access goes through the backend.
        unsafe impl$(<$param>)? Sync for $name$(<$param>)? {}
        impl$(<$param>)? RefUnwindSafe for $name$(<$param>)? {}

        impl$(<$param>)? $name$(<$param>)? {
            /// An atomic that holds `value`.
            pub const fn new(value: $ty) -> Self {
                Self(UnsafeCell::new(value))
            }

            /// The atomic at `ptr`.
            ///
            /// # Safety
            /// For all of `'a`, `ptr` must be live, aligned as `Self`, and used only as a `Self`.
            pub const unsafe fn from_ptr<'a>(ptr: *mut $ty) -> &'a Self {
                // SAFETY: the contract is our caller's.
                unsafe { &*ptr.cast() }
            }

            /// The address of the value.
            pub const fn as_ptr(&self) -> *mut $ty {
                self.0.get()
            }

            /// The value, which nobody else can reach.
            pub fn get_mut(&mut self) -> &mut $ty {
                self.0.get_mut()
            }

            /// The value.
            pub const fn into_inner(self) -> $ty {
                self.0.into_inner()
            }

            /// Reads the value. Panics if `order` is `Release` or `AcqRel`.
            #[inline]
            pub fn load(&self, order: Ordering) -> $ty {
                assert!(!matches!(order, Release | AcqRel), "a load cannot have release ordering");
                // SAFETY: the cell is ours.
                unsafe { Value::load(self.as_ptr()) }
            }

            /// Writes the value. Panics if `order` is `Acquire` or `AcqRel`.
            #[inline]
            pub fn store(&self, value: $ty, order: Ordering) {
                assert!(!matches!(order, Acquire | AcqRel), "a store cannot have acquire ordering");
                self.swap(value, order);
            }

            fetch!($ty, $ty: swap |_, value| value;);

            /// Writes `new` if the value is `current`, and returns the previous value either way.
            /// Panics if `failure` is `Release` or `AcqRel`.
            #[inline]
            pub fn compare_exchange(
                &self,
                current: $ty,
                new: $ty,
                _success: Ordering,
                failure: Ordering,
            ) -> Result<$ty, $ty> {
                assert!(!matches!(failure, Release | AcqRel), "a load cannot have release ordering");
                let old = self.change(|old| (old == current).then_some(new));
                if old == current { Ok(old) } else { Err(old) }
            }

            /// The same as [`compare_exchange`](Self::compare_exchange).
            #[inline]
            pub fn compare_exchange_weak(
                &self,
                current: $ty,
                new: $ty,
                success: Ordering,
                failure: Ordering,
            ) -> Result<$ty, $ty> {
                self.compare_exchange(current, new, success, failure)
            }

            /// Writes `new` if the value is `current`, and returns the previous value.
            #[deprecated(note = "use `compare_exchange`")]
            pub fn compare_and_swap(&self, current: $ty, new: $ty, order: Ordering) -> $ty {
                self.compare_exchange(current, new, order, SeqCst).unwrap_or_else(|old| old)
            }

            /// Writes what `f` makes of the value, unless that is `None`, and returns the previous
            /// value. `f` runs with no lock held, and again if the value has changed meanwhile.
            #[inline]
            pub fn try_update(
                &self,
                set_order: Ordering,
                fetch_order: Ordering,
                mut f: impl FnMut($ty) -> Option<$ty>,
            ) -> Result<$ty, $ty> {
                let mut old = self.load(fetch_order);
                loop {
                    match self.compare_exchange(old, f(old).ok_or(old)?, set_order, fetch_order) {
                        Ok(old) => return Ok(old),
                        Err(changed) => old = changed,
                    }
                }
            }

            /// The same as [`try_update`](Self::try_update).
            #[inline]
            pub fn fetch_update<F: FnMut($ty) -> Option<$ty>>(
                &self,
                set_order: Ordering,
                fetch_order: Ordering,
                f: F,
            ) -> Result<$ty, $ty> {
                self.try_update(set_order, fetch_order, f)
            }

            /// As [`try_update`](Self::try_update), for an `f` that never declines.
            #[inline]
            pub fn update(
                &self,
                set_order: Ordering,
                fetch_order: Ordering,
                mut f: impl FnMut($ty) -> $ty,
            ) -> $ty {
                self.try_update(set_order, fetch_order, |old| Some(f(old))).unwrap_or_else(|old| old)
            }

            #[inline]
            fn change(&self, change: impl Fn($ty) -> Option<$ty>) -> $ty {
                // SAFETY: the cell is ours.
                unsafe { Value::update(self.as_ptr(), change) }
            }
        }

        impl$(<$param>)? Default for $name$(<$param>)? {
            fn default() -> Self {
                Self::new(Default::default())
            }
        }

        impl$(<$param>)? From<$ty> for $name$(<$param>)? {
            fn from(value: $ty) -> Self {
                Self::new(value)
            }
        }

        impl$(<$param>)? fmt::Debug for $name$(<$param>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.load(Relaxed), f)
            }
        }
    };
}

macro_rules! bitwise {
    ($ty:ty) => {
        fetch! { $ty, $ty:
            fetch_and |old, value| old & value;
            fetch_nand |old, value| !(old & value);
            fetch_or |old, value| old | value;
            fetch_xor |old, value| old ^ value;
        }
    };
}

macro_rules! integers {
    ($($name:ident, $ty:ty, align $align:literal;)+) => {$(
        atomic!($name, $ty, align $align);

        impl $name {
            bitwise!($ty);
            fetch! { $ty, $ty:
                fetch_add |old, value| old.wrapping_add(value);
                fetch_sub |old, value| old.wrapping_sub(value);
                fetch_max |old, value| old.max(value);
                fetch_min |old, value| old.min(value);
            }
        }
    )+};
}

integers! {
    AtomicU64, u64, align 8;
    AtomicI64, i64, align 8;
}

#[cfg(any(test, not(target_has_atomic = "ptr")))]
pub use narrow::*;

#[cfg(any(test, not(target_has_atomic = "ptr")))]
mod narrow;
#[cfg(test)]
mod tests;
