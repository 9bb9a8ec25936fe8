//! Readers made from other readers.

use crate::{
    BufRead, ErrorKind, IoSliceMut, Read, Result, Seek, SeekFrom,
    slices::{at_most, checked},
};

/// Two readers, one after the other; see [`Read::chain`].
#[derive(Debug)]
pub struct Chain<T, U> {
    first: T,
    second: U,
    done_first: bool,
}

impl<T, U> Chain<T, U> {
    pub(crate) fn new(first: T, second: U) -> Self {
        Self { first, second, done_first: false }
    }

    /// Takes both readers.
    pub fn into_inner(self) -> (T, U) {
        (self.first, self.second)
    }

    /// Borrows both readers.
    pub fn get_ref(&self) -> (&T, &U) {
        (&self.first, &self.second)
    }

    /// Borrows both readers, to use them.
    pub fn get_mut(&mut self) -> (&mut T, &mut U) {
        (&mut self.first, &mut self.second)
    }
}

impl<T: Read, U: Read> Read for Chain<T, U> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        if !self.done_first {
            let count = self.first.read(buf)?;
            if count > 0 || buf.is_empty() {
                return Ok(count);
            }
            self.done_first = true;
        }
        self.second.read(buf)
    }

    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        if !self.done_first {
            let count = self.first.read_vectored(bufs)?;
            if count > 0 || bufs.iter().all(|buf| buf.is_empty()) {
                return Ok(count);
            }
            self.done_first = true;
        }
        self.second.read_vectored(bufs)
    }
}

impl<T: BufRead, U: BufRead> BufRead for Chain<T, U> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if !self.done_first {
            if let bytes @ [_, ..] = self.first.fill_buf()? {
                return Ok(bytes);
            }
            self.done_first = true;
        }
        self.second.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        if self.done_first { self.second.consume(amount) } else { self.first.consume(amount) }
    }
}

/// The first bytes of a reader; see [`Read::take`].
#[derive(Debug)]
pub struct Take<T> {
    inner: T,
    /// The size of the window that a seek moves in.
    len: u64,
    limit: u64,
}

impl<T> Take<T> {
    pub(crate) fn new(inner: T, limit: u64) -> Self {
        Self { inner, len: limit, limit }
    }

    /// How many more bytes it may give.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Starts again from here, with `limit` bytes to give.
    pub fn set_limit(&mut self, limit: u64) {
        (self.len, self.limit) = (limit, limit);
    }

    /// Takes the reader.
    pub fn into_inner(self) -> T {
        self.inner
    }

    /// Borrows the reader.
    pub fn get_ref(&self) -> &T {
        &self.inner
    }

    /// Borrows the reader, to use it without counting.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.inner
    }
}

// At the limit neither asks the reader, which might wait.
impl<T: Read> Read for Take<T> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        if self.limit == 0 {
            return Ok(0);
        }
        let len = at_most(buf.len(), self.limit);
        let count = checked(self.inner.read(&mut buf[..len])?, len);
        self.limit -= count as u64;
        Ok(count)
    }
}

impl<T: BufRead> BufRead for Take<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let bytes = if self.limit == 0 { &[] } else { self.inner.fill_buf()? };
        Ok(&bytes[..at_most(bytes.len(), self.limit)])
    }

    fn consume(&mut self, amount: usize) {
        let amount = at_most(amount, self.limit);
        self.limit -= amount as u64;
        self.inner.consume(amount);
    }
}

impl<T: Seek> Seek for Take<T> {
    fn seek(&mut self, pos: SeekFrom) -> Result<u64> {
        let target = pos.resolve(self.len - self.limit, self.len);
        let limit =
            target.and_then(|it| self.len.checked_sub(it)).ok_or(ErrorKind::InvalidInput)?;
        // A window can be wider than one step reaches.
        while self.limit != limit {
            let furthest = if self.limit > limit { i64::MAX } else { i64::MIN };
            let step = self.limit.checked_signed_diff(limit).unwrap_or(furthest);
            self.inner.seek_relative(step)?;
            self.limit = self.limit.wrapping_sub_signed(step);
        }
        Ok(self.len - limit)
    }
}
