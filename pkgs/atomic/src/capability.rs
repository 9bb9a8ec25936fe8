//! Which atomic widths the hardware has.
//!
//! Every atomic type works everywhere. A lock-free one also never masks interrupts or waits for
//! another core, so it is safe in a non-maskable interrupt too.

/// Whether `AtomicU8`, `AtomicI8` and `AtomicBool` are lock-free.
pub const LOCK_FREE_8: bool = cfg!(lock_free = "8");
/// Whether `AtomicU16` and `AtomicI16` are lock-free.
pub const LOCK_FREE_16: bool = cfg!(lock_free = "16");
/// Whether `AtomicU32` and `AtomicI32` are lock-free.
pub const LOCK_FREE_32: bool = cfg!(lock_free = "32");
/// Whether `AtomicU64` and `AtomicI64` are lock-free.
pub const LOCK_FREE_64: bool = cfg!(lock_free = "64");
/// Whether `AtomicUsize`, `AtomicIsize` and `AtomicPtr`, and so `Arc`'s counts, are lock-free.
pub const LOCK_FREE_PTR: bool = cfg!(lock_free = "ptr");

/// Whether the atomic type that holds a `T` is lock-free.
pub const fn is_lock_free<T: Width>() -> bool {
    T::LOCK_FREE
}

/// Fails the build unless the atomic type that holds each of these types is lock-free.
///
/// ```
/// freestd_atomic::require_lock_free!(u32, *mut u8);
/// ```
///
/// ```compile_fail,E0277
/// freestd_atomic::require_lock_free!(f32);
/// ```
#[macro_export]
macro_rules! require_lock_free {
    ($($ty:ty),+ $(,)?) => {$(
        const _: () = if !$crate::capability::is_lock_free::<$ty>() {
            ::core::panic!("{}", <$ty as $crate::capability::Width>::REFUSAL)
        };
    )+};
}

/// A type that an atomic can hold.
#[diagnostic::on_unimplemented(
    message = "no atomic type holds a `{Self}`",
    note = "name `bool`, a `*mut T`, or an integer type of up to 64 bits, such as `u64`"
)]
pub trait Width {
    #[doc(hidden)]
    const LOCK_FREE: bool;
    #[doc(hidden)]
    const REFUSAL: &str;
}

macro_rules! widths {
    ($($lock_free:ident, $width:literal: $($ty:ty $([$param:ident])?),+;)+) => {$($(
        impl$(<$param>)? Width for $ty {
            const LOCK_FREE: bool = $lock_free;
            const REFUSAL: &str = concat!(
                "the target `", env!("FREESTD_TARGET"), "` has no lock-free ", $width, " atomics. ",
                "Build for a target that has them, use a width that `std::capability` lists as ",
                "lock-free, or remove `require_lock_free!` to let them take a critical section",
            );
        }
    )+)+};
}

widths! {
    LOCK_FREE_8, "8-bit": u8, i8, bool;
    LOCK_FREE_16, "16-bit": u16, i16;
    LOCK_FREE_32, "32-bit": u32, i32;
    LOCK_FREE_64, "64-bit": u64, i64;
    LOCK_FREE_PTR, "pointer-sized": usize, isize, *mut T[T];
}
