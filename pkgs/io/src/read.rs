//! Sources of bytes.

use alloc::{string::String, vec::Vec};
use core::mem;

use crate::{
    Bytes, Chain, Error, IoSliceMut, Lines, Result, Split, Take, slices::checked, static_error,
};

pub(crate) const ENDED_EARLY: Error = static_error!(UnexpectedEof, "failed to fill whole buffer");
pub(crate) const NOT_UTF8: Error = static_error!(InvalidData, "stream did not contain valid UTF-8");

/// A source of bytes.
pub trait Read {
    /// Moves some bytes to `buf` and returns how many; 0 is the end, unless `buf` is empty.
    fn read(&mut self, buf: &mut [u8]) -> Result<usize>;

    /// As [`read`](Self::read), into several buffers. The default uses the first that has room.
    fn read_vectored(&mut self, bufs: &mut [IoSliceMut<'_>]) -> Result<usize> {
        self.read(bufs.iter_mut().find(|buf| !buf.is_empty()).map_or(&mut [], |buf| buf))
    }

    /// Appends all that is left to `buf`, and returns how much that was.
    fn read_to_end(&mut self, buf: &mut Vec<u8>) -> Result<usize> {
        append_all(&mut |room| self.read(room), buf)
    }

    /// As [`read_to_end`](Self::read_to_end). Bytes that are not UTF-8 leave `buf` as it was.
    fn read_to_string(&mut self, buf: &mut String) -> Result<usize> {
        append_text(buf, |bytes| append_all(&mut |room| self.read(room), bytes))
    }

    /// Fills `buf`, or fails with [`UnexpectedEof`](crate::ErrorKind::UnexpectedEof).
    fn read_exact(&mut self, mut buf: &mut [u8]) -> Result<()> {
        while !buf.is_empty() {
            match self.read(buf) {
                Ok(0) => return Err(ENDED_EARLY),
                Ok(count) => {
                    let count = checked(count, buf.len());
                    buf = &mut buf[count..];
                }
                Err(error) => error.unless_interrupted()?,
            }
        }
        Ok(())
    }

    /// Lends this reader to an adapter.
    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    /// The bytes one at a time.
    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes { inner: self }
    }

    /// This reader's bytes, then those of `next`.
    fn chain<R: Read>(self, next: R) -> Chain<Self, R>
    where
        Self: Sized,
    {
        Chain::new(self, next)
    }

    /// At most `limit` of the bytes.
    fn take(self, limit: u64) -> Take<Self>
    where
        Self: Sized,
    {
        Take::new(self, limit)
    }
}

/// A source that has a buffer, and so can look for a delimiter.
pub trait BufRead: Read {
    /// The buffered bytes, after reading more if there are none. Empty means the end.
    fn fill_buf(&mut self) -> Result<&[u8]>;

    /// Marks `amount` of the buffered bytes as read.
    fn consume(&mut self, amount: usize);

    /// Appends to `buf` up to and including `byte` or the end, and returns how much.
    fn read_until(&mut self, byte: u8, buf: &mut Vec<u8>) -> Result<usize> {
        scan(self, byte, |piece| buf.extend_from_slice(piece))
    }

    /// Discards up to and including `byte` or the end, and returns how much.
    fn skip_until(&mut self, byte: u8) -> Result<usize> {
        scan(self, byte, |_| {})
    }

    /// Appends a line, with its line end, to `buf`. Bytes that are not UTF-8 leave it as it was.
    fn read_line(&mut self, buf: &mut String) -> Result<usize> {
        append_text(buf, |bytes| scan(self, b'\n', |piece| bytes.extend_from_slice(piece)))
    }

    /// The pieces between each `byte`.
    fn split(self, byte: u8) -> Split<Self>
    where
        Self: Sized,
    {
        Split { buf: self, delim: byte }
    }

    /// The lines, without their LF or CRLF.
    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines { buf: self }
    }
}

/// All the text that `reader` has.
pub fn read_to_string<R: Read>(mut reader: R) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}

/// Not generic, so that a program has one copy however many readers it has.
fn append_all(
    read: &mut dyn FnMut(&mut [u8]) -> Result<usize>,
    buf: &mut Vec<u8>,
) -> Result<usize> {
    /// The most that is zeroed ahead of a read, in case the capacity is far more than the data.
    const WINDOW: usize = 16 << 10;
    let (start, mut filled) = (buf.len(), buf.len());
    loop {
        buf.resize(buf.capacity().min(filled + WINDOW), 0);
        // A full vector grows only once there is more, so a capacity that is exact stays so.
        let mut spill = [0; 32];
        let result = match buf.get_mut(filled..) {
            Some(room @ [_, ..]) => read(room).map(|count| checked(count, room.len())),
            _ => read(&mut spill).and_then(|count| {
                buf.try_reserve(count)?;
                buf.extend_from_slice(&spill[..checked(count, spill.len())]);
                Ok(count)
            }),
        };
        let outcome = match result {
            Ok(0) => Ok(filled - start),
            Ok(count) => {
                filled += count;
                continue;
            }
            Err(error) => match error.unless_interrupted() {
                Ok(()) => continue,
                Err(error) => Err(error),
            },
        };
        buf.truncate(filled);
        return outcome;
    }
}

/// Adds to `text` the bytes that `read` gives, if they are UTF-8.
#[inline]
fn append_text(
    text: &mut String,
    read: impl FnOnce(&mut Vec<u8>) -> Result<usize>,
) -> Result<usize> {
    // An empty string lends its allocation. Earlier text stays put, so it is not checked again.
    let mut bytes = if text.is_empty() { mem::take(text).into_bytes() } else { Vec::new() };
    let result = read(&mut bytes);
    keep_if_utf8(text, bytes, result)
}

fn keep_if_utf8(text: &mut String, bytes: Vec<u8>, result: Result<usize>) -> Result<usize> {
    match String::from_utf8(bytes) {
        Ok(new) if text.is_empty() => *text = new,
        Ok(new) => text.push_str(&new),
        Err(_) => return result.and(Err(NOT_UTF8)),
    }
    result
}

/// Consumes up to and including `delimiter`, and shows each piece to `keep`.
fn scan<R: BufRead + ?Sized>(
    reader: &mut R,
    delimiter: u8,
    mut keep: impl FnMut(&[u8]),
) -> Result<usize> {
    let mut total = 0;
    loop {
        match reader.fill_buf() {
            Ok(bytes) => {
                let piece = bytes.split_inclusive(|&byte| byte == delimiter).next();
                let Some(piece) = piece else { return Ok(total) };
                let (len, found) = (piece.len(), piece.last() == Some(&delimiter));
                keep(piece);
                reader.consume(len);
                total += len;
                if found {
                    return Ok(total);
                }
            }
            Err(error) => error.unless_interrupted()?,
        }
    }
}
