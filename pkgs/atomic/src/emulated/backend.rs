//! What makes an emulated atomic atomic.
//!
//! `portable-atomic` refuses to build with both its `critical-section` feature and
//! `unsafe-assume-single-core`, and cargo unifies features, so a library may choose neither. If the
//! firmware has chosen one, `portable-atomic` does the work. If not, we take the critical section
//! ourselves. So we do, too, for 64 bits on a chip with narrower atomics, where `portable-atomic`
//! may use a spin lock that an interrupt would wait on for ever.

/// A value that can be the contents of an emulated atomic.
///
/// Each method requires that `cell` is live, aligned to its size, and only accessed through these.
pub(super) trait Value: Copy {
    unsafe fn load(cell: *mut Self) -> Self;

    /// Replaces the value unless `change`, which must be short, declines. Returns the old one.
    unsafe fn update(cell: *mut Self, change: impl Fn(Self) -> Option<Self>) -> Self;
}

#[cfg(not(target_has_atomic = "ptr"))]
use portable_atomic::cfg_no_atomic_cas as without_portable_atomic;

#[cfg(target_has_atomic = "ptr")]
macro_rules! without_portable_atomic {
    ($item:item) => {
        $item
    };
}

without_portable_atomic! {
    impl<T: Copy> Value for T {
        #[inline]
        unsafe fn load(cell: *mut T) -> T {
            // SAFETY: the contract is our caller's.
            unsafe { crate::locked::update(cell, |_| None) }
        }

        #[inline]
        unsafe fn update(cell: *mut T, change: impl Fn(T) -> Option<T>) -> T {
            // SAFETY: the contract is our caller's.
            unsafe { crate::locked::update(cell, change) }
        }
    }
}

#[cfg(not(target_has_atomic = "ptr"))]
portable_atomic::cfg_has_atomic_cas! {
    use core::sync::atomic::Ordering::SeqCst;

    macro_rules! through {
        ($($atomic:ident: $ty:ty $([$param:ident])?),+) => {$(
            impl$(<$param>)? Value for $ty {
                #[inline]
                unsafe fn load(cell: *mut Self) -> Self {
                    // SAFETY: the contract is our caller's.
                    unsafe { portable_atomic::$atomic::from_ptr(cell) }.load(SeqCst)
                }

                #[inline]
                unsafe fn update(cell: *mut Self, change: impl Fn(Self) -> Option<Self>) -> Self {
                    // SAFETY: the contract is our caller's.
                    let atomic = unsafe { portable_atomic::$atomic::from_ptr(cell) };
                    let (Ok(old) | Err(old)) = atomic.fetch_update(SeqCst, SeqCst, change);
                    old
                }
            }
        )+};
    }

    through! {
        AtomicU8: u8, AtomicU16: u16, AtomicU32: u32, AtomicU64: u64, AtomicUsize: usize,
        AtomicI8: i8, AtomicI16: i16, AtomicI32: i32, AtomicI64: i64, AtomicIsize: isize,
        AtomicBool: bool, AtomicPtr: *mut T[T]
    }
}
