//! Finds a type's conversion on stable Rust, by comparing type ids. The optimiser folds the
//! comparisons away.

#[cfg(feature = "alloc")]
use alloc::string::String;
use core::fmt::{self, Debug, Display, Result};
use core::mem;

use crate::convert::Methods;
use crate::job::Job;
use crate::kind::Trait;
use crate::options::Options;
use crate::out::Out;

/// A closed list of types cannot hold the user's own, so the built-in derive is as good as any.
pub(crate) mod derive {
    pub use core::prelude::v1::Debug;
}

pub(crate) mod exports {
    pub use super::Shown;
}

/// Defines the type that stands for one placeholder's options.
#[doc(hidden)]
#[macro_export]
macro_rules! __options {
    ($name:ident = $written:ty, $format:literal $(, $count:ident)*) => {
        struct $name;

        impl $crate::__private::Options for $name {
            const SPEC: &'static $crate::__private::Spec =
                <$written as $crate::__private::Options>::SPEC;

            fn through_core(
                out: &mut $crate::__private::Out<'_>,
                value: &dyn $crate::__private::Shown,
            ) -> $crate::__private::Result {
                $(let $count = ::core::convert::From::from(out.$count);)*
                ::core::fmt::write(out, ::core::format_args!($format, value $(, $count = $count)*))
            }
        }
    };
}

/// A value whose `Display` and `Debug` both call the trait that the placeholder asked for.
pub trait Shown: Display + Debug {}

impl<T: Display + Debug> Shown for T {}

impl<S, const N: usize, const TEXT_LEN: usize> Job<S, N, TEXT_LEN> {
    /// What `write!` passes to `write_fmt`.
    #[inline(always)]
    pub fn for_write_fmt(self) -> Self {
        self
    }
}

/// The function that formats a `T` by the trait `K` with the options `O`.
pub(crate) const fn conversion<T, K: Trait<T>, O: Options>() -> fn(&T, &mut Out<'_>) -> Result {
    write::<T, K, O>
}

#[inline(always)]
fn write<T, K: Trait<T>, O: Options>(value: &T, out: &mut Out<'_>) -> Result {
    if let Some(methods) = methods::<T>()
        && let Some(result) = (methods.write)(value, out, K::KIND, O::SPEC)
    {
        return result;
    }
    O::through_core(out, &fmt::from_fn(|formatter| K::FMT(value, formatter)))
}

/// Lifetimes are ignored, which is sound here because no conversion keeps a reference.
#[inline(always)]
fn same<T, U>() -> bool {
    typeid::of::<T>() == typeid::of::<U>()
}

macro_rules! closed_list {
    (primitives: $($primitive:ty),*; others: $($(#[$condition:meta])? $other:ty),*) => {
        #[inline]
        pub(crate) fn is_primitive<T>() -> bool {
            $(same::<T, $primitive>())||*
        }

        #[inline]
        pub(crate) fn methods<T>() -> Option<Methods<T>> {
            closed_list!(@find $($primitive, &$primitive,)* $($(#[$condition])? $other,)*);
            None
        }
    };
    (@find $($(#[$condition:meta])? $scalar:ty,)*) => {$(
        $(#[$condition])?
        if same::<T, $scalar>() {
            // SAFETY: the two types are the same.
            return Some(unsafe { mem::transmute::<Methods<$scalar>, Methods<T>>(Methods::NEW) });
        }
    )*};
}

closed_list! {
    primitives: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, bool, char;
    others: &str, &&str, #[cfg(feature = "alloc")] String, #[cfg(feature = "alloc")] &String
}

/// Stable Rust cannot compare types in a constant.
#[expect(clippy::extra_unused_type_parameters, reason = "the sysroot's version uses it")]
pub(crate) const fn is_known_u32<T>() -> bool {
    false
}
