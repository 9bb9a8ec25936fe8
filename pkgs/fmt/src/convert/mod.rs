//! The conversions from values to text.

mod digits;
mod float;
mod integer;
mod pad;
mod text;

use core::fmt::Result;

pub use integer::write_decimal;

use crate::kind::Kind;
use crate::options::Spec;
use crate::out::Out;

/// A type that this crate formats itself, and that has no parts.
///
/// Each `write` is inlined into a conversion where `kind` and `spec` are constants. It picks the
/// simplest shared routine that can do the work, and so no other is linked.
pub(crate) trait Scalar {
    /// Gives `None`, with nothing written, to leave this `kind` to `core`.
    fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &'static Spec) -> Option<Result>;
}

macro_rules! pointers {
    ($($(#[$condition:meta])? $pointer:ty),*) => {$(
        $(#[$condition])?
        impl<T: Scalar + ?Sized> Scalar for $pointer {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &'static Spec) -> Option<Result> {
                if matches!(kind, Kind::Pointer) { None } else { T::write(self, out, kind, spec) }
            }
        }
    )*};
}

pointers!(&T, &mut T, #[cfg(feature = "alloc")] alloc::boxed::Box<T>);
