//! The owned string.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::{
    fmt,
    ops::{Index, IndexMut, RangeFull},
};

use super::OsStr;

/// An owned string of any bytes.
#[derive(Clone, Default)]
pub struct OsString(pub(crate) Vec<u8>);

impl OsString {
    pub(crate) const fn from_vec(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub(crate) fn vec(&self) -> &Vec<u8> {
        &self.0
    }

    pub(crate) fn vec_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }

    /// Takes `bytes` as a string.
    ///
    /// # Safety
    ///
    /// See [`OsStr::from_encoded_bytes_unchecked`].
    #[inline]
    pub unsafe fn from_encoded_bytes_unchecked(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// Borrows it.
    #[inline]
    #[must_use]
    pub fn as_os_str(&self) -> &OsStr {
        self
    }

    /// Takes the bytes.
    #[inline]
    pub fn into_encoded_bytes(self) -> Vec<u8> {
        self.0
    }

    /// Takes the text if it is UTF-8, or else gives `self` back.
    pub fn into_string(self) -> Result<String, OsString> {
        String::from_utf8(self.0).map_err(|error| Self(error.into_bytes()))
    }

    /// Appends `s`.
    #[inline]
    pub fn push<T: AsRef<OsStr>>(&mut self, s: T) {
        self.0.extend_from_slice(s.as_ref().bytes());
    }
}

impl Index<RangeFull> for OsString {
    type Output = OsStr;

    fn index(&self, _: RangeFull) -> &OsStr {
        self
    }
}

impl IndexMut<RangeFull> for OsString {
    fn index_mut(&mut self, _: RangeFull) -> &mut OsStr {
        self
    }
}

impl fmt::Write for OsString {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

macro_rules! gather {
    ($($piece:ty),*) => {$(
        impl<'a> Extend<$piece> for OsString {
            fn extend<I: IntoIterator<Item = $piece>>(&mut self, pieces: I) {
                pieces.into_iter().for_each(|piece| self.push(piece));
            }
        }

        impl<'a> FromIterator<$piece> for OsString {
            fn from_iter<I: IntoIterator<Item = $piece>>(pieces: I) -> Self {
                let mut all = Self::new();
                all.extend(pieces);
                all
            }
        }
    )*};
}
gather!(OsString, &'a OsStr, Cow<'a, OsStr>);

/// `join` on a slice of strings. Its trait is unstable, so only the sysroot has this.
#[cfg(freestd_in_sysroot)]
impl<S: core::borrow::Borrow<OsStr>> alloc::slice::Join<&OsStr> for [S] {
    type Output = OsString;

    fn join(pieces: &Self, separator: &OsStr) -> OsString {
        pieces.iter().flat_map(|piece| [separator, piece.borrow()]).skip(1).collect()
    }
}
