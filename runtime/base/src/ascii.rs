//! Operations on ASCII text.
#![allow(deprecated, clippy::wrong_self_convention)]

pub use core::ascii::*;

use alloc_crate::{string::String, vec::Vec};

/// Methods that the types now have themselves.
#[deprecated = "use the inherent methods"]
pub trait AsciiExt {
    /// What holds a changed copy.
    type Owned;

    /// Whether it is all ASCII.
    fn is_ascii(&self) -> bool;
    /// A copy with `a` to `z` in upper case.
    fn to_ascii_uppercase(&self) -> Self::Owned;
    /// A copy with `A` to `Z` in lower case.
    fn to_ascii_lowercase(&self) -> Self::Owned;
    /// Whether the two differ only in the case of ASCII letters.
    fn eq_ignore_ascii_case(&self, other: &Self) -> bool;
    /// Puts `a` to `z` in upper case.
    fn make_ascii_uppercase(&mut self);
    /// Puts `A` to `Z` in lower case.
    fn make_ascii_lowercase(&mut self);
}

macro_rules! forward {
    ($($text:ty => $owned:ty),*) => {$(
        impl AsciiExt for $text {
            type Owned = $owned;

            fn is_ascii(&self) -> bool {
                self.is_ascii()
            }

            fn to_ascii_uppercase(&self) -> $owned {
                self.to_ascii_uppercase()
            }

            fn to_ascii_lowercase(&self) -> $owned {
                self.to_ascii_lowercase()
            }

            fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
                self.eq_ignore_ascii_case(other)
            }

            fn make_ascii_uppercase(&mut self) {
                self.make_ascii_uppercase();
            }

            fn make_ascii_lowercase(&mut self) {
                self.make_ascii_lowercase();
            }
        }
    )*};
}
forward!(u8 => u8, char => char, [u8] => Vec<u8>, str => String);
