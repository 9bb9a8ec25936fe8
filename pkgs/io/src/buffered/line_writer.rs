//! Gathering writes into lines.

use core::{fmt, result};

use super::{BufWriter, IntoInnerError};
use crate::{Result, Write};

/// Sends each line as soon as it is complete, and buffers the rest.
pub struct LineWriter<W: ?Sized + Write>(BufWriter<W>);

impl<W: Write> LineWriter<W> {
    /// A writer with a buffer of 1 KiB.
    pub fn new(inner: W) -> Self {
        Self(BufWriter::new(inner))
    }

    /// A writer with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        Self(BufWriter::with_capacity(capacity, inner))
    }

    /// Borrows the destination, which has not had the buffered bytes.
    pub fn get_mut(&mut self) -> &mut W {
        self.0.get_mut()
    }

    /// Sends the buffered bytes, and takes the destination.
    pub fn into_inner(self) -> result::Result<W, IntoInnerError<Self>> {
        self.0.into_inner().map_err(|IntoInnerError(buffer, why)| IntoInnerError(Self(buffer), why))
    }
}

impl<W: ?Sized + Write> LineWriter<W> {
    /// Borrows the destination.
    pub fn get_ref(&self) -> &W {
        self.0.get_ref()
    }
}

/// The complete lines at the start of `buf`, and the rest; `None` if it has no line end.
fn split_lines(buf: &[u8]) -> Option<(&[u8], &[u8])> {
    buf.split_at_checked(buf.iter().rposition(|&byte| byte == b'\n')? + 1)
}

impl<W: ?Sized + Write> Write for LineWriter<W> {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        let Some((lines, rest)) = split_lines(buf) else { return self.0.write(buf) };
        // An error must mean that none of `buf` was taken, so the destination gets one try at it.
        self.0.send()?;
        let count = self.0.get_mut().write(lines)?;
        if count < lines.len() || rest.len() >= self.0.capacity() {
            return Ok(count);
        }
        Ok(count + self.0.write(rest)?)
    }

    fn write_all(&mut self, buf: &[u8]) -> Result<()> {
        let Some((lines, rest)) = split_lines(buf) else { return self.0.write_all(buf) };
        // A line that was begun earlier is completed in the buffer, so that it goes in one piece.
        if self.0.buffer().is_empty() {
            self.0.get_mut().write_all(lines)?;
        } else {
            self.0.write_all(lines)?;
            self.0.send()?;
        }
        self.0.write_all(rest)
    }

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}

impl<W: ?Sized + Write + fmt::Debug> fmt::Debug for LineWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("LineWriter");
        self.0.debug_fields(&mut fields);
        fields.finish_non_exhaustive()
    }
}
