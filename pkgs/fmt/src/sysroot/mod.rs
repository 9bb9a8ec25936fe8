//! Finds a type's conversion by specialisation. This file holds the crate's unstable code, which
//! only the sysroot can use.

mod structured;

use core::fmt::{self, DebugAsHex, Formatter, FormattingOptions, Result, Sign};

use crate::convert::{Methods, Scalar};
use crate::job::Job;
use crate::kind::{Kind, Trait};
use crate::options::Options;
use crate::out::Out;
use crate::slot::Slots;

pub(crate) mod derive {
    pub use freestd_fmt_macros::Debug;
}

pub(crate) mod exports {
    pub use super::Structured;
    pub use super::structured::{debug_struct, debug_tuple};
}

/// Defines the type that stands for one placeholder's options.
#[doc(hidden)]
#[macro_export]
macro_rules! __options {
    ($name:ident = $written:ty, $($for_stable:tt)*) => {
        type $name = $written;
    };
}

impl<S: Slots, const N: usize, const TEXT_LEN: usize> Job<S, N, TEXT_LEN> {
    /// What `write!` passes to `write_fmt`. The sysroot's `core::fmt::Write` knows a `Direct`, and
    /// runs it without `core::fmt::write`.
    #[inline(always)]
    pub fn for_write_fmt(&self) -> fmt::Direct<'_> {
        // SAFETY: a job, which the result borrows, and the function that runs it.
        unsafe { fmt::Direct::new(self.erased(), Self::write_erased) }
    }
}

/// A type whose `Debug` shows its parts, and which can do so without a `Formatter`.
// The attribute stops a derived implementation from hiding a "never read" warning.
#[rustc_trivial_field_reads]
pub trait Structured {
    /// Writes what `Debug` would. The options never include `#`.
    fn write<O: Options>(&self, out: &mut Out<'_>) -> Result;
}

type Write<T> = fn(&T, &mut Out<'_>) -> Result;

/// The function that formats a `T` by the trait `K` with the options `O`.
///
/// Choosing among constants means that even an unoptimised build links only the one.
pub(crate) const fn conversion<T: ?Sized, K: Trait<T>, O: Options>() -> Write<T> {
    match (<T as MaybeScalar<K, O>>::WRITE, <T as MaybeStructured<O>>::WRITE) {
        (Some(scalar), _) => scalar,
        (_, Some(structured)) if matches!(K::KIND, Kind::Debug) && !O::SPEC.alternate => structured,
        _ => through_core::<T, K, O>,
    }
}

trait MaybeScalar<K, O> {
    const WRITE: Option<Write<Self>>;
}

impl<T: ?Sized, K, O> MaybeScalar<K, O> for T {
    default const WRITE: Option<Write<T>> = None;
}

impl<T: Scalar + ?Sized, K: Trait<T>, O: Options> MaybeScalar<K, O> for T {
    const WRITE: Option<Write<T>> = Some(scalar::<T, K, O>);
}

trait MaybeStructured<O> {
    const WRITE: Option<Write<Self>>;
}

impl<T: ?Sized, O> MaybeStructured<O> for T {
    default const WRITE: Option<Write<T>> = None;
}

// Specialisation ignores lifetimes. That is sound here, because a type is `Structured` under the
// same bounds that make it `Debug`, and the type checker has proved those.
impl<T: Structured + ?Sized, O: Options> MaybeStructured<O> for T {
    const WRITE: Option<Write<T>> = Some(T::write::<O>);
}

/// The methods of `T`, if it is a `Scalar`.
#[inline(always)]
pub(crate) fn methods<T>() -> Option<Methods<T>> {
    trait MaybeMethods: Sized {
        const METHODS: Option<Methods<Self>>;
    }
    impl<T> MaybeMethods for T {
        default const METHODS: Option<Methods<T>> = None;
    }
    impl<T: Scalar> MaybeMethods for T {
        const METHODS: Option<Methods<T>> = Some(Methods::NEW);
    }
    T::METHODS
}

pub(crate) const fn is_known_u32<T>() -> bool {
    trait MaybeU32 {
        const IS_U32: bool;
    }
    impl<T> MaybeU32 for T {
        default const IS_U32: bool = false;
    }
    impl MaybeU32 for u32 {
        const IS_U32: bool = true;
    }
    T::IS_U32
}

/// Whether a copy of a `T` formats as the original does.
#[inline(always)]
pub(crate) fn is_primitive<T>() -> bool {
    trait MaybePrimitive {
        const IS_PRIMITIVE: bool;
    }
    impl<T> MaybePrimitive for T {
        default const IS_PRIMITIVE: bool = false;
    }
    macro_rules! primitives {
        ($($type:ty $(where $parameter:ident)?),*) => {$(
            impl<$($parameter: ?Sized)?> MaybePrimitive for $type {
                const IS_PRIMITIVE: bool = true;
            }
        )*};
    }
    primitives!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, bool, char, &T where T);
    T::IS_PRIMITIVE
}

#[inline(always)]
fn scalar<T: Scalar + ?Sized, K: Trait<T>, O: Options>(value: &T, out: &mut Out<'_>) -> Result {
    value.write(out, K::KIND, O::SPEC).unwrap_or_else(|| through_core::<T, K, O>(value, out))
}

#[inline]
fn through_core<T: ?Sized, K: Trait<T>, O: Options>(value: &T, out: &mut Out<'_>) -> Result {
    let options = core_options::<O>(out);
    K::FMT(value, &mut Formatter::new(out, options))
}

#[inline(always)]
fn core_options<O: Options>(out: &Out<'_>) -> FormattingOptions {
    let spec = O::SPEC;
    *FormattingOptions::new()
        .fill(O::FILL)
        .align(spec.align)
        .sign(match spec.sign {
            b'+' => Some(Sign::Plus),
            b'-' => Some(Sign::Minus),
            _ => None,
        })
        .alternate(spec.alternate)
        .sign_aware_zero_pad(spec.zero)
        .width(spec.width.get(out.width))
        .precision(spec.precision.get(out.precision))
        .debug_as_hex(match spec.debug_hex {
            b'x' => Some(DebugAsHex::Lower),
            b'X' => Some(DebugAsHex::Upper),
            _ => None,
        })
}
