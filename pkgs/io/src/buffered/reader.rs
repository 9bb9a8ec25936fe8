//! Reading ahead.

use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;

use crate::{BufRead, IoSliceMut, Read, Result, Seek, SeekFrom, slices::checked};

/// Reads ahead of its caller.
pub struct BufReader<R: ?Sized> {
    bytes: Box<[u8]>,
    /// `bytes[start..end]` are unread. Those before them are kept for a seek backwards.
    start: usize,
    end: usize,
    inner: R,
}

impl<R: Read> BufReader<R> {
    /// A reader with a buffer of 1 KiB.
    pub fn new(inner: R) -> Self {
        Self::with_capacity(super::DEFAULT_CAPACITY, inner)
    }

    /// A reader with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: R) -> Self {
        Self { bytes: vec![0; capacity].into(), start: 0, end: 0, inner }
    }
}

impl<R: ?Sized> BufReader<R> {
    /// Borrows the source.
    pub fn get_ref(&self) -> &R {
        &self.inner
    }

    /// Borrows the source, which is past the buffered bytes.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.inner
    }

    /// The bytes that have been read ahead.
    #[inline]
    pub fn buffer(&self) -> &[u8] {
        self.bytes.get(self.start..self.end).unwrap_or_default()
    }

    /// The size of the buffer.
    pub fn capacity(&self) -> usize {
        self.bytes.len()
    }

    /// Takes the source, and loses the buffered bytes.
    pub fn into_inner(self) -> R
    where
        R: Sized,
    {
        self.inner
    }

    fn forget(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    /// Whether a read of `len` bytes should go straight to the source. If so, it prepares for that.
    #[inline]
    fn bypass(&mut self, len: usize) -> bool {
        let bypass = self.start == self.end && len >= self.capacity();
        if bypass {
            self.forget();
        }
        bypass
    }
}

impl<R: Read + ?Sized> BufReader<R> {
    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.forget();
        self.end = checked(self.inner.read(&mut self.bytes)?, self.capacity());
        Ok(())
    }
}

impl<R: Seek + ?Sized> BufReader<R> {
    /// Moves by `offset`, and keeps the buffer if the new position is in it.
    pub fn seek_relative(&mut self, offset: i64) -> Result<()> {
        match (self.start as u64).checked_add_signed(offset) {
            Some(start) if start <= self.end as u64 => self.start = start as usize,
            _ => _ = self.seek(SeekFrom::Current(offset))?,
        }
        Ok(())
    }
}

impl<R: Read + ?Sized> Read for BufReader<R> {
    #[inline]
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        if self.bypass(buf.len()) {
            return self.inner.read(buf);
        }
        self.fill_buf()?.read(buf).inspect(|count| self.start += count)
    }

    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        if self.bypass(bufs.iter().map(|buf| buf.len()).sum()) {
            return self.inner.read_vectored(bufs);
        }
        self.fill_buf()?.read_vectored(bufs).inspect(|count| self.start += count)
    }

    fn read_to_end(&mut self, buf: &mut Vec<u8>) -> Result<usize> {
        let buffered = self.buffer().read_to_end(buf)?;
        self.forget();
        Ok(buffered + self.inner.read_to_end(buf)?)
    }
}

impl<R: Read + ?Sized> BufRead for BufReader<R> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.refill()?;
        }
        Ok(self.buffer())
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.start += amount.min(self.end - self.start);
    }
}

impl<R: Seek + ?Sized> Seek for BufReader<R> {
    fn seek(&mut self, mut pos: SeekFrom) -> Result<u64> {
        // The source is ahead of the caller by what is buffered.
        if let SeekFrom::Current(offset) = &mut pos {
            let ahead = self.buffer().len() as i64;
            if let Some(for_source) = offset.checked_sub(ahead) {
                *offset = for_source;
            } else {
                self.inner.seek(SeekFrom::Current(-ahead))?;
                self.forget();
            }
        }
        self.inner.seek(pos).inspect(|_| self.forget())
    }

    fn stream_position(&mut self) -> Result<u64> {
        match self.inner.stream_position()?.checked_sub(self.buffer().len() as u64) {
            Some(position) => Ok(position),
            None => panic!("the source of a BufReader is behind its buffer"),
        }
    }

    fn seek_relative(&mut self, offset: i64) -> Result<()> {
        Self::seek_relative(self, offset)
    }
}

impl<R: fmt::Debug + ?Sized> fmt::Debug for BufReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fill = format_args!("{}/{}", self.buffer().len(), self.capacity());
        f.debug_struct("BufReader").field("reader", &&self.inner).field("buffer", &fill).finish()
    }
}
