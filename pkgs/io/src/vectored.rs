//! Buffers for reads and writes of several pieces at once.

use core::{
    fmt, mem,
    ops::{Deref, DerefMut},
};

use crate::{Read, Result, Write};

/// One piece for [`Write::write_vectored`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct IoSlice<'a>(&'a [u8]);

/// One piece for [`Read::read_vectored`].
#[repr(transparent)]
pub struct IoSliceMut<'a>(&'a mut [u8]);

macro_rules! piece {
    ($name:ident, $bytes:ty, $split:ident) => {
        impl<'a> $name<'a> {
            /// Wraps `buf`.
            #[inline]
            #[must_use]
            pub fn new(buf: $bytes) -> Self {
                Self(buf)
            }

            /// Drops the first `n` bytes, and panics if there are fewer.
            #[inline]
            pub fn advance(&mut self, n: usize) {
                assert!(
                    n <= self.0.len(),
                    concat!("advancing ", stringify!($name), " beyond its length")
                );
                self.0 = mem::take(&mut self.0).$split(n).1;
            }

            /// Drops the first `n` bytes of the list, and panics if there are fewer.
            pub fn advance_slices(bufs: &mut &mut [Self], mut n: usize) {
                while let Some(first) = bufs.first_mut() {
                    let Some(rest) = n.checked_sub(first.len()) else { return first.advance(n) };
                    n = rest;
                    bufs.split_off_first_mut();
                }
                assert!(n == 0, "advancing io slices beyond their length");
            }
        }

        impl Deref for $name<'_> {
            type Target = [u8];

            #[inline]
            fn deref(&self) -> &[u8] {
                self.0
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
piece!(IoSlice, &'a [u8], split_at);
piece!(IoSliceMut, &'a mut [u8], split_at_mut);

impl DerefMut for IoSliceMut<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0
    }
}

/// Fills each buffer in turn. An error would lose the count, so `reader` must be one that has none.
pub(crate) fn read_each(reader: &mut impl Read, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
    bufs.iter_mut().map(|buf| reader.read(buf)).sum()
}

/// Writes each buffer in turn. `writer` must take nothing more after a short write.
pub(crate) fn write_each(writer: &mut impl Write, bufs: &[IoSlice<'_>]) -> Result<usize> {
    bufs.iter().map(|buf| writer.write(buf)).sum()
}
