//! Bytes in memory, with a position.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::{
    BufRead, IoSlice, IoSliceMut, Read, Result, Seek, SeekFrom, Write,
    slices::{at_most, copy_prefix, skip},
    static_error,
    vectored::{read_each, write_each},
    write::FULL,
};

/// Gives bytes in memory a position, so that they can stand in for a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cursor<T> {
    inner: T,
    pos: u64,
}

impl<T> Cursor<T> {
    /// A cursor at the start of `inner`.
    pub const fn new(inner: T) -> Self {
        Self { inner, pos: 0 }
    }

    /// Takes the bytes.
    pub fn into_inner(self) -> T {
        self.inner
    }

    /// Borrows the bytes.
    pub const fn get_ref(&self) -> &T {
        &self.inner
    }

    /// Borrows the bytes, to change them.
    pub const fn get_mut(&mut self) -> &mut T {
        &mut self.inner
    }

    /// The distance from the start.
    pub const fn position(&self) -> u64 {
        self.pos
    }

    /// Moves to `pos`, which may be past the end.
    pub const fn set_position(&mut self, pos: u64) {
        self.pos = pos;
    }
}

impl<T: AsRef<[u8]>> Read for Cursor<T> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        self.fill_buf()?.read(buf).inspect(|&count| self.consume(count))
    }

    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        read_each(self, bufs)
    }

    fn read_to_end(&mut self, buf: &mut Vec<u8>) -> Result<usize> {
        self.fill_buf()?.read_to_end(buf).inspect(|&count| self.consume(count))
    }

    fn read_to_string(&mut self, buf: &mut String) -> Result<usize> {
        self.fill_buf()?.read_to_string(buf).inspect(|&count| self.consume(count))
    }

    #[inline]
    fn read_exact(&mut self, buf: &mut [u8]) -> Result<()> {
        self.fill_buf()?
            .read_exact(buf)
            .inspect(|()| self.consume(buf.len()))
            .inspect_err(|_| self.pos = self.inner.as_ref().len() as u64)
    }
}

impl<T: AsRef<[u8]>> BufRead for Cursor<T> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(skip(self.inner.as_ref(), at_most(usize::MAX, self.pos)))
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.pos += amount as u64;
    }
}

impl<T: AsRef<[u8]>> Seek for Cursor<T> {
    fn seek(&mut self, pos: SeekFrom) -> Result<u64> {
        self.pos = pos.resolve(self.pos, self.inner.as_ref().len() as u64).ok_or(static_error!(
            InvalidInput,
            "invalid seek to a negative or overflowing position"
        ))?;
        Ok(self.pos)
    }
}

fn overwrite(bytes: &mut [u8], pos: u64, buf: &[u8]) -> Result<usize> {
    let start = at_most(bytes.len(), pos);
    Ok(copy_prefix(&mut bytes[start..], buf))
}

/// Any gap between the end and `pos` becomes zeros.
fn overwrite_and_grow(bytes: &mut Vec<u8>, pos: u64, buf: &[u8]) -> Result<usize> {
    let start = usize::try_from(pos).or(Err(static_error!(
        InvalidInput,
        "cursor position exceeds maximum possible vector length"
    )))?;
    if start > bytes.len() {
        bytes.resize(start, 0);
    }
    let replaced = overwrite(bytes, pos, buf)?;
    bytes.extend_from_slice(skip(buf, replaced));
    Ok(buf.len())
}

macro_rules! writable {
    ($($put:ident: $type:ty $(where $len:ident)?;)*) => {$(
        impl<$(const $len: usize)?> Write for Cursor<$type> {
            #[inline]
            fn write(&mut self, buf: &[u8]) -> Result<usize> {
                $put(&mut self.inner, self.pos, buf).inspect(|&count| self.consume(count))
            }

            #[inline]
            fn write_all(&mut self, buf: &[u8]) -> Result<()> {
                if self.write(buf)? < buf.len() { Err(FULL) } else { Ok(()) }
            }

            fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
                write_each(self, bufs)
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

writable! {
    overwrite: &mut [u8];
    overwrite: [u8; N] where N;
    overwrite: Box<[u8]>;
    overwrite_and_grow: Vec<u8>;
    overwrite_and_grow: &mut Vec<u8>;
}
