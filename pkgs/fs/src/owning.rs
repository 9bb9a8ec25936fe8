//! What `OsStr` and `Path` have in common: each is bytes under another name, with an owned twin.

use alloc::{
    borrow::{Cow, ToOwned},
    boxed::Box,
    collections::TryReserveError,
    rc::Rc,
    string::String,
    vec::Vec,
};
use core::{
    borrow::Borrow,
    cmp::Ordering,
    convert::Infallible,
    fmt,
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut},
    ptr,
    str::FromStr,
};

use crate::{
    os_str::{OsStr, OsString},
    path::{Path, PathBuf},
};

/// `$slice` must be `repr(transparent)` over `[u8]`.
macro_rules! twins {
    ($slice:ident, $owned:ident, $into_box:ident, $from_box:ident) => {
        impl $slice {
            #[inline]
            pub(crate) const fn from_bytes(bytes: &[u8]) -> &Self {
                // SAFETY: `Self` is transparent over `[u8]`, and any bytes are valid.
                unsafe { &*(ptr::from_ref(bytes) as *const Self) }
            }

            #[inline]
            pub(crate) const fn from_bytes_mut(bytes: &mut [u8]) -> &mut Self {
                // SAFETY: as above.
                unsafe { &mut *(ptr::from_mut(bytes) as *mut Self) }
            }

            /// The bytes, which may be any: `from_encoded_bytes_unchecked` asks for nothing.
            #[inline]
            pub(crate) const fn bytes(&self) -> &[u8] {
                // SAFETY: as above.
                unsafe { &*(ptr::from_ref(self) as *const [u8]) }
            }

            /// Makes it growable, with no copy.
            #[must_use]
            pub fn $from_box(self: Box<Self>) -> $owned {
                // SAFETY: the same allocation, as the type that `Self` is transparent over.
                let bytes = unsafe { Box::from_raw(Box::into_raw(self) as *mut [u8]) };
                $owned::from_vec(bytes.into())
            }
        }

        impl $owned {
            /// An empty one, which has not allocated.
            #[inline]
            #[must_use]
            pub const fn new() -> Self {
                Self::from_vec(Vec::new())
            }

            /// An empty one with room for `capacity` bytes.
            #[must_use]
            pub fn with_capacity(capacity: usize) -> Self {
                Self::from_vec(Vec::with_capacity(capacity))
            }

            /// How many bytes it has room for.
            #[must_use]
            pub fn capacity(&self) -> usize {
                self.vec().capacity()
            }

            twins!(delegate
                clear();
                reserve(additional);
                reserve_exact(additional);
                try_reserve(additional) -> Result<(), TryReserveError>;
                try_reserve_exact(additional) -> Result<(), TryReserveError>;
                shrink_to_fit();
                shrink_to(min_capacity);
            );

            /// Gives up any spare room, and becomes a box.
            #[must_use]
            pub fn $into_box(self) -> Box<$slice> {
                let bytes = Box::into_raw(OsString::from(self).0.into_boxed_slice());
                // SAFETY: the same allocation, as a type that is transparent over `[u8]`.
                unsafe { Box::from_raw(bytes as *mut $slice) }
            }

            /// Gives up the memory for good, in return for a reference that lasts.
            pub fn leak<'a>(self) -> &'a mut $slice {
                $slice::from_bytes_mut(OsString::from(self).0.leak())
            }
        }

        impl Deref for $owned {
            type Target = $slice;

            #[inline]
            fn deref(&self) -> &$slice {
                $slice::from_bytes(self.vec())
            }
        }

        impl DerefMut for $owned {
            #[inline]
            fn deref_mut(&mut self) -> &mut $slice {
                $slice::from_bytes_mut(self.vec_mut())
            }
        }

        impl Borrow<$slice> for $owned {
            #[inline]
            fn borrow(&self) -> &$slice {
                self
            }
        }

        impl ToOwned for $slice {
            type Owned = $owned;

            fn to_owned(&self) -> $owned {
                $owned::from_vec(self.bytes().into())
            }
        }

        impl Clone for Box<$slice> {
            fn clone(&self) -> Self {
                Self::from(&**self)
            }
        }

        impl FromStr for $owned {
            type Err = Infallible;

            fn from_str(text: &str) -> Result<Self, Infallible> {
                Ok(text.into())
            }
        }

        impl<T: ?Sized + AsRef<OsStr>> From<&T> for $owned {
            fn from(text: &T) -> Self {
                $slice::new(text).to_owned()
            }
        }

        twins!(from
            String => $owned, |text| Self::from_vec(text.into());
            Box<$slice> => $owned, |boxed| boxed.$from_box();
            Cow<'a, $slice> => $owned, |cow| cow.into_owned();
            &'a $slice => Cow<'a, $slice>, |slice| Cow::Borrowed(slice);
            &'a $owned => Cow<'a, $slice>, |owned| Cow::Borrowed(owned);
            $owned => Cow<'a, $slice>, |owned| Cow::Owned(owned);
            $owned => Box<$slice>, |owned| owned.$into_box();
            &$slice => Box<$slice>, |slice| slice.to_owned().into();
            &mut $slice => Box<$slice>, |slice| Self::from(&*slice);
            Cow<'a, $slice> => Box<$slice>, |cow| cow.into_owned().into();
        );
        twins!(counted Rc<$slice>, $slice, $owned, Rc<[u8]>);
        #[cfg(target_has_atomic = "ptr")]
        twins!(counted alloc::sync::Arc<$slice>, $slice, $owned, alloc::sync::Arc<[u8]>);

        impl PartialEq for $owned {
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl Eq for $owned {}

        impl PartialOrd for $owned {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $owned {
            fn cmp(&self, other: &Self) -> Ordering {
                $slice::cmp(self, other)
            }
        }

        impl Hash for $owned {
            fn hash<H: Hasher>(&self, state: &mut H) {
                $slice::hash(self, state);
            }
        }

        impl fmt::Debug for $owned {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $slice::fmt(self, f)
            }
        }
    };
    (delegate $($method:ident($($count:ident)?) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("As [`Vec::", stringify!($method), "`], in bytes.")]
        pub fn $method(&mut self, $($count: usize)?) $(-> $result)? {
            self.vec_mut().$method($($count)?)
        }
    )*};
    (counted $pointer:ty, $slice:ident, $owned:ident, $to_bytes:ty) => {
        twins!(from
            &$slice => $pointer, |slice| {
                let bytes = <$to_bytes>::into_raw(slice.bytes().into());
                // SAFETY: the same allocation, as a type that is transparent over `[u8]`.
                unsafe { Self::from_raw(bytes as *const $slice) }
            };
            &mut $slice => $pointer, |slice| Self::from(&*slice);
            $owned => $pointer, |owned| Self::from(&*owned);
        );
    };
    (from $($from:ty => $to:ty, |$value:ident| $body:expr;)*) => {$(
        impl<'a> From<$from> for $to {
            fn from($value: $from) -> Self {
                $body
            }
        }
    )*};
}

twins!(OsStr, OsString, into_boxed_os_str, into_os_string);
twins!(Path, PathBuf, into_boxed_path, into_path_buf);
twins!(from
    OsString => PathBuf, |text| Self(text);
    PathBuf => OsString, |path| path.0;
);

macro_rules! as_ref {
    ($target:ident for $($source:ty => $bytes:ident),*) => {$(
        impl AsRef<$target> for $source {
            #[inline]
            fn as_ref(&self) -> &$target {
                $target::from_bytes(self.$bytes())
            }
        }
    )*};
    ($($target:ident)*) => {$(
        as_ref!($target for str => as_bytes, String => as_bytes);
        as_ref!($target for OsStr => bytes, OsString => bytes, Path => bytes, PathBuf => bytes);
    )*};
}
as_ref!(OsStr Path);
as_ref!(Path for Cow<'_, OsStr> => bytes);
