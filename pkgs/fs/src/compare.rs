//! Comparisons between different types of string and path.

use alloc::{borrow::Cow, string::String};
use core::cmp::Ordering;

use crate::{
    os_str::{OsStr, OsString},
    path::{Path, PathBuf},
};

/// `==` both ways round, with each side seen as a `$common`.
macro_rules! equal {
    ($common:ident: $left:ty => $($right:ty),*) => {$(
        equal!(@ $common, $left, $right);
        equal!(@ $common, $right, $left);
    )*};
    (@ $common:ident, $left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                AsRef::<$common>::as_ref(self) == AsRef::<$common>::as_ref(other)
            }
        }
    };
}

/// As `equal!`, and `<` too.
macro_rules! ordered {
    ($common:ident: $left:ty => $($right:ty),*) => {$(
        equal!($common: $left => $right);
        ordered!(@ $common, $left, $right);
        ordered!(@ $common, $right, $left);
    )*};
    (@ $common:ident, $left:ty, $right:ty) => {
        impl PartialOrd<$right> for $left {
            #[inline]
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                AsRef::<$common>::as_ref(self).partial_cmp(AsRef::<$common>::as_ref(other))
            }
        }
    };
}

equal!(OsStr: OsStr => str);
equal!(OsStr: OsString => str, &str);
ordered!(@ OsStr, OsStr, str);
ordered!(@ OsStr, OsString, str);
ordered!(OsStr: OsString => OsStr, &OsStr);
ordered!(OsStr: Cow<'_, OsStr> => OsStr, &OsStr, OsString);

equal!(Path: Path => str, String);
equal!(Path: PathBuf => str, String);
ordered!(Path: PathBuf => Path, &Path, OsStr, &OsStr, OsString, Cow<'_, OsStr>);
ordered!(Path: Path => OsStr, &OsStr, OsString, Cow<'_, OsStr>);
ordered!(Path: &Path => OsStr, OsString, Cow<'_, OsStr>);
ordered!(Path: Cow<'_, Path> => Path, &Path, PathBuf, OsStr, &OsStr, OsString);
