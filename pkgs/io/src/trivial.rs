//! Streams with nothing behind them.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{
    BufRead, ErrorKind, IoSlice, IoSliceMut, Read, Result, Seek, SeekFrom, Write,
    vectored::{read_each, write_each},
};

/// See [`empty`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Empty;

/// A stream that is always at its end, and discards what is written to it.
#[must_use]
pub const fn empty() -> Empty {
    Empty
}

impl Read for Empty {
    #[inline]
    fn read(&mut self, _: &mut [u8]) -> Result<usize> {
        Ok(0)
    }
}

impl BufRead for Empty {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(&[])
    }

    #[inline]
    fn consume(&mut self, _: usize) {}
}

impl Seek for Empty {
    #[inline]
    fn seek(&mut self, _: SeekFrom) -> Result<u64> {
        Ok(0)
    }
}

/// See [`sink`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sink;

/// A writer that discards everything.
#[must_use]
pub const fn sink() -> Sink {
    Sink
}

macro_rules! discard {
    ($($type:ty),*) => {$(
        impl Write for $type {
            #[inline]
            fn write(&mut self, buf: &[u8]) -> Result<usize> {
                Ok(buf.len())
            }

            fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
                write_each(self, bufs)
            }

            #[inline]
            fn write_fmt(&mut self, _: fmt::Arguments<'_>) -> Result<()> {
                Ok(())
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}
discard!(Empty, &Empty, Sink, &Sink);

/// See [`repeat`].
pub struct Repeat(u8);

/// A reader that gives `byte` for ever.
#[must_use]
pub const fn repeat(byte: u8) -> Repeat {
    Repeat(byte)
}

impl Read for Repeat {
    #[inline]
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        buf.fill(self.0);
        Ok(buf.len())
    }

    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        read_each(self, bufs)
    }

    fn read_to_end(&mut self, _: &mut Vec<u8>) -> Result<usize> {
        Err(ErrorKind::OutOfMemory.into())
    }

    fn read_to_string(&mut self, _: &mut String) -> Result<usize> {
        Err(ErrorKind::OutOfMemory.into())
    }
}

impl fmt::Debug for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repeat").finish_non_exhaustive()
    }
}
