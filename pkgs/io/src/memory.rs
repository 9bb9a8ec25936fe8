//! Slices, vectors and queues of bytes as streams.

use alloc::{collections::VecDeque, string::String, vec::Vec};
use core::mem;

use crate::{
    BufRead, IoSlice, IoSliceMut, Read, Result, Write,
    read::{ENDED_EARLY, NOT_UTF8},
    slices::{copy_prefix, skip},
    vectored::{read_each, write_each},
};

impl Read for &[u8] {
    #[inline]
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        let count = copy_prefix(buf, self);
        self.consume(count);
        Ok(count)
    }

    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        read_each(self, bufs)
    }

    fn read_to_end(&mut self, buf: &mut Vec<u8>) -> Result<usize> {
        buf.try_reserve(self.len())?;
        buf.write(mem::take(self))
    }

    fn read_to_string(&mut self, buf: &mut String) -> Result<usize> {
        let text = str::from_utf8(self).or(Err(NOT_UTF8))?;
        buf.try_reserve(text.len())?;
        buf.push_str(text);
        self.consume(text.len());
        Ok(text.len())
    }

    /// With a buffer of constant size, this becomes a length check and a load.
    #[inline]
    fn read_exact(&mut self, buf: &mut [u8]) -> Result<()> {
        let (head, rest) = mem::take(self).split_at_checked(buf.len()).ok_or(ENDED_EARLY)?;
        buf.copy_from_slice(head);
        *self = rest;
        Ok(())
    }
}

impl BufRead for &[u8] {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self)
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        *self = skip(self, amount);
    }
}

impl Write for &mut [u8] {
    #[inline]
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        let count = copy_prefix(self, buf);
        _ = self.split_off_mut(..count);
        Ok(count)
    }

    fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
        write_each(self, bufs)
    }

    #[inline]
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

macro_rules! growable {
    ($($type:ty),*) => {$(
        impl Write for $type {
            #[inline]
            fn write(&mut self, buf: &[u8]) -> Result<usize> {
                self.write_all(buf).map(|()| buf.len())
            }

            fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
                write_each(self, bufs)
            }

            #[inline]
            fn write_all(&mut self, buf: &[u8]) -> Result<()> {
                self.extend(buf);
                Ok(())
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}
growable!(Vec<u8>, VecDeque<u8>);

impl Read for VecDeque<u8> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        let count = copy_prefix(buf, self.as_slices().0);
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for VecDeque<u8> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self.as_slices().0)
    }

    fn consume(&mut self, amount: usize) {
        self.drain(..amount.min(self.len()));
    }
}
