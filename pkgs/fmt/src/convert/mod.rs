//! The conversions from values to text.

mod digits;
mod float;
mod integer;
mod pad;
mod text;

use core::fmt::Result;

pub(crate) use digits::decimal_in_word;
pub use integer::write_decimal;

use crate::backwards::Backwards;
use crate::kind::Kind;
use crate::options::Spec;
use crate::out::Out;

/// A type that this crate formats itself, and that has no parts.
///
/// Each method is inlined where `kind` and `spec` are constants. It picks the simplest shared
/// routines that can do the work, and so no others are linked.
///
/// # Safety
/// `prepend` adds at most `max_len` bytes.
pub(crate) unsafe trait Scalar {
    /// Gives `None`, with nothing written, to leave this `kind` to `core`.
    fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result>;

    /// A bound on the length of the text, if `prepend` can make it.
    #[inline(always)]
    fn max_len(_: Kind, _: &Spec) -> Option<usize> {
        None
    }

    /// # Safety
    /// `max_len` gives a length, and `text` has that much room.
    #[inline(always)]
    unsafe fn prepend<'a>(&self, text: Backwards<'a>, _: Kind, _: &Spec) -> Backwards<'a> {
        text
    }
}

/// The methods of a [`Scalar`], for code that has no such bound on `T`.
pub(crate) struct Methods<T> {
    #[cfg(not(freestd_in_sysroot))]
    pub(crate) write: fn(&T, &mut Out<'_>, Kind, &Spec) -> Option<Result>,
    pub(crate) max_len: fn(Kind, &Spec) -> Option<usize>,
    pub(crate) prepend: for<'a> unsafe fn(&T, Backwards<'a>, Kind, &Spec) -> Backwards<'a>,
}

impl<T: Scalar> Methods<T> {
    pub(crate) const NEW: Self = Self {
        #[cfg(not(freestd_in_sysroot))]
        write: T::write,
        max_len: T::max_len,
        prepend: T::prepend,
    };
}

macro_rules! pointers {
    ($($(#[$condition:meta])? $pointer:ty),*) => {$(
        $(#[$condition])?
        // SAFETY: both methods are `T`'s.
        unsafe impl<T: Scalar + ?Sized> Scalar for $pointer {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
                if matches!(kind, Kind::Pointer) { None } else { T::write(self, out, kind, spec) }
            }

            #[inline(always)]
            fn max_len(kind: Kind, spec: &Spec) -> Option<usize> {
                if matches!(kind, Kind::Pointer) { None } else { T::max_len(kind, spec) }
            }

            #[inline(always)]
            unsafe fn prepend<'a>(&self, text: Backwards<'a>, kind: Kind, spec: &Spec) -> Backwards<'a> {
                // SAFETY: the caller's promise.
                unsafe { T::prepend(self, text, kind, spec) }
            }
        }
    )*};
}

pointers!(&T, &mut T, #[cfg(feature = "alloc")] alloc::boxed::Box<T>);
