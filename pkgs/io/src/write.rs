//! Destinations for bytes.

use core::fmt;

use crate::{Error, IoSlice, Read, Result, slices::checked, static_error};

pub(crate) const FULL: Error = static_error!(WriteZero, "failed to write whole buffer");

/// A destination for bytes.
pub trait Write {
    /// Takes some of `buf` and returns how much; 0 means that it can take no more.
    fn write(&mut self, buf: &[u8]) -> Result<usize>;

    /// Sends on anything that is held in a buffer.
    fn flush(&mut self) -> Result<()>;

    /// As [`write`](Self::write), from several buffers. The default uses the first with any bytes.
    fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
        self.write(bufs.iter().find(|buf| !buf.is_empty()).map_or(&[], |buf| buf))
    }

    /// Writes all of `buf`, or fails with [`WriteZero`](crate::ErrorKind::WriteZero).
    fn write_all(&mut self, mut buf: &[u8]) -> Result<()> {
        while !buf.is_empty() {
            match self.write(buf) {
                Ok(0) => return Err(FULL),
                Ok(count) => buf = &buf[checked(count, buf.len())..],
                Err(error) => error.unless_interrupted()?,
            }
        }
        Ok(())
    }

    /// What `write!` calls.
    // Only at the call site can the optimiser see that `args` needs no `core::fmt::write`.
    #[inline(always)]
    fn write_fmt(&mut self, args: fmt::Arguments<'_>) -> Result<()> {
        let mut text = Text { writer: self, error: None };
        let formatted = fmt::Write::write_fmt(&mut text, args);
        outcome(formatted, text.error)
    }

    /// Lends this writer to an adapter.
    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }
}

/// A writer as `core::fmt` wants it, with a place for the error that `fmt::Error` cannot carry.
struct Text<'a, W: ?Sized> {
    writer: &'a mut W,
    error: Option<Error>,
}

impl<W: Write + ?Sized> fmt::Write for Text<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.writer.write_all(text.as_bytes()).map_err(|error| {
            self.error = Some(error);
            fmt::Error
        })
    }
}

fn outcome(formatted: fmt::Result, error: Option<Error>) -> Result<()> {
    formatted.map_err(|fmt::Error| match error {
        Some(error) => error,
        None => panic!(
            "a formatting trait implementation returned an error when the underlying stream did not"
        ),
    })
}

/// Writes all that `reader` has to `writer`, and returns how much that was.
pub fn copy<R: Read + ?Sized, W: Write + ?Sized>(reader: &mut R, writer: &mut W) -> Result<u64> {
    // One sector, which a small stack can spare.
    let mut buf = [0; 512];
    let mut total = 0;
    loop {
        match reader.read(&mut buf) {
            Ok(0) => return Ok(total),
            Ok(count) => {
                writer.write_all(&buf[..checked(count, buf.len())])?;
                total += count as u64;
            }
            Err(error) => error.unless_interrupted()?,
        }
    }
}
