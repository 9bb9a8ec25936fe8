//! Strings that are bytes, and usually UTF-8.

mod string;

use alloc::{
    borrow::{Cow, ToOwned},
    boxed::Box,
    string::String,
    vec::Vec,
};
use core::{
    fmt::{self, Write},
    str::Utf8Error,
};

pub use string::OsString;

/// A borrowed string of any bytes.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct OsStr([u8]);

impl OsStr {
    /// Views `s` as an `OsStr`.
    #[inline]
    pub fn new<S: AsRef<OsStr> + ?Sized>(s: &S) -> &OsStr {
        s.as_ref()
    }

    /// Views `bytes` as an `OsStr`.
    ///
    /// # Safety
    ///
    /// Any bytes will do here. Portable code must keep to the rules in std's documentation.
    #[inline]
    pub unsafe fn from_encoded_bytes_unchecked(bytes: &[u8]) -> &Self {
        Self::from_bytes(bytes)
    }

    /// The bytes.
    #[inline]
    pub fn as_encoded_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The text, if it is UTF-8.
    #[inline]
    #[must_use]
    pub fn to_str(&self) -> Option<&str> {
        self.try_into().ok()
    }

    /// The text, with U+FFFD for whatever is not UTF-8.
    #[must_use]
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    /// An owned copy.
    #[must_use]
    pub fn to_os_string(&self) -> OsString {
        self.to_owned()
    }

    /// Whether it has no bytes.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many bytes it has.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Turns A to Z into a to z.
    pub fn make_ascii_lowercase(&mut self) {
        self.0.make_ascii_lowercase();
    }

    /// Turns a to z into A to Z.
    pub fn make_ascii_uppercase(&mut self) {
        self.0.make_ascii_uppercase();
    }

    /// A copy with a to z for A to Z.
    #[must_use]
    pub fn to_ascii_lowercase(&self) -> OsString {
        OsString(self.0.to_ascii_lowercase())
    }

    /// A copy with A to Z for a to z.
    #[must_use]
    pub fn to_ascii_uppercase(&self) -> OsString {
        OsString(self.0.to_ascii_uppercase())
    }

    /// Whether every byte is ASCII.
    #[must_use]
    pub fn is_ascii(&self) -> bool {
        self.0.is_ascii()
    }

    /// Whether the two differ only in the case of ASCII letters.
    pub fn eq_ignore_ascii_case<S: AsRef<OsStr>>(&self, other: S) -> bool {
        self.0.eq_ignore_ascii_case(&other.as_ref().0)
    }

    /// Prints as [`to_string_lossy`](Self::to_string_lossy) would, with no allocation.
    #[inline]
    #[must_use]
    pub fn display(&self) -> Display<'_> {
        Display(self)
    }
}

impl<'a> TryFrom<&'a OsStr> for &'a str {
    type Error = Utf8Error;

    #[inline]
    fn try_from(text: &'a OsStr) -> Result<Self, Utf8Error> {
        str::from_utf8(&text.0)
    }
}

impl Default for &OsStr {
    fn default() -> Self {
        OsStr::new("")
    }
}

impl Default for Box<OsStr> {
    fn default() -> Self {
        OsString(Vec::new()).into()
    }
}

impl fmt::Debug for OsStr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            chunk.valid().chars().try_for_each(|character| match character {
                '\'' => f.write_char(character),
                _ => fmt::Display::fmt(&character.escape_debug(), f),
            })?;
            chunk.invalid().iter().try_for_each(|byte| write!(f, "\\x{byte:02X}"))?;
        }
        f.write_char('"')
    }
}

/// See [`OsStr::display`].
pub struct Display<'a>(&'a OsStr);

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // As in std, a width counts but a precision does not, so `pad` will not do.
        let text = || {
            self.0.0.utf8_chunks().flat_map(|chunk| {
                [chunk.valid(), if chunk.invalid().is_empty() { "" } else { "\u{fffd}" }]
            })
        };
        let spare =
            f.width().map_or(0, |width| width.saturating_sub(text().flat_map(str::chars).count()));
        let before = match f.align() {
            Some(fmt::Alignment::Right) => spare,
            Some(fmt::Alignment::Center) => spare / 2,
            _ => 0,
        };
        (0..before).try_for_each(|_| f.write_char(f.fill()))?;
        text().try_for_each(|piece| f.write_str(piece))?;
        (before..spare).try_for_each(|_| f.write_char(f.fill()))
    }
}

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
