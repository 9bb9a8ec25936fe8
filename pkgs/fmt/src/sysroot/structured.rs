//! `Debug` for the standard containers, and the `Formatter` half of `derive(Debug)`.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
use core::fmt::{self, Debug, Formatter};

use super::{Structured, conversion};
use crate::kind;
use crate::options::Options;
use crate::out::Out;

/// The body of a derived `Debug::fmt` for named fields.
pub fn debug_struct(
    formatter: &mut Formatter<'_>,
    name: &str,
    fields: &[&str],
    values: &[&dyn Debug],
) -> fmt::Result {
    let mut builder = formatter.debug_struct(name);
    for (field, value) in fields.iter().zip(values) {
        builder.field(field, *value);
    }
    builder.finish()
}

/// The body of a derived `Debug::fmt` for numbered fields.
pub fn debug_tuple(
    formatter: &mut Formatter<'_>,
    name: &str,
    values: &[&dyn Debug],
) -> fmt::Result {
    let mut builder = formatter.debug_tuple(name);
    for value in values {
        builder.field(*value);
    }
    builder.finish()
}

/// Formats a part with the options `O`. As a function this would recur once for each level of a
/// nested type, and so reach rustc's limit on instantiation before `core` does.
macro_rules! part {
    ($type:ty, $value:expr, $out:expr) => {
        (const { conversion::<$type, kind::Debug, O>() })($value, $out)
    };
}

macro_rules! transparent {
    ($($(#[$condition:meta])? [$($generics:tt)*] $outer:ty => $inner:ty;)*) => {$(
        $(#[$condition])?
        impl<$($generics)*> Structured for $outer {
            #[inline]
            fn write<O: Options>(&self, out: &mut Out<'_>) -> fmt::Result {
                part!($inner, self, out)
            }
        }
    )*};
}

transparent! {
    [T: Debug + ?Sized] &T => T;
    [T: Debug + ?Sized] &mut T => T;
    [T: Debug, const N: usize] [T; N] => [T];
    #[cfg(feature = "alloc")] [T: Debug + ?Sized] Box<T> => T;
    #[cfg(feature = "alloc")] [T: Debug] Vec<T> => [T];
}

impl<T: Debug> Structured for [T] {
    fn write<O: Options>(&self, out: &mut Out<'_>) -> fmt::Result {
        out.text("[")?;
        for (index, element) in self.iter().enumerate() {
            if index > 0 {
                out.text(", ")?;
            }
            part!(T, element, out)?;
        }
        out.text("]")
    }
}

impl<T: Debug> Structured for Option<T> {
    fn write<O: Options>(&self, out: &mut Out<'_>) -> fmt::Result {
        let Some(value) = self else { return out.text("None") };
        out.text("Some(")?;
        part!(T, value, out)?;
        out.text(")")
    }
}

impl<T: Debug, E: Debug> Structured for Result<T, E> {
    fn write<O: Options>(&self, out: &mut Out<'_>) -> fmt::Result {
        out.text(if self.is_ok() { "Ok(" } else { "Err(" })?;
        match self {
            Ok(value) => part!(T, value, out),
            Err(error) => part!(E, error, out),
        }?;
        out.text(")")
    }
}

macro_rules! tuples {
    ($(($($index:tt $type:ident),+))*) => {$(
        impl<A: Debug, $($type: Debug),+> Structured for (A, $($type),+) {
            fn write<O: Options>(&self, out: &mut Out<'_>) -> fmt::Result {
                out.text("(")?;
                part!(A, &self.0, out)?;
                $(
                    out.text(", ")?;
                    part!($type, &self.$index, out)?;
                )+
                out.text(")")
            }
        }
    )*};
}

tuples!((1 B) (1 B, 2 C) (1 B, 2 C, 3 D) (1 B, 2 C, 3 D, 4 E) (1 B, 2 C, 3 D, 4 E, 5 F));
