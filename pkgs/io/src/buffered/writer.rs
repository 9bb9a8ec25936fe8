//! Gathering writes.

use alloc::vec::Vec;
use core::{
    fmt,
    mem::{self, ManuallyDrop},
    ptr, result,
};

use super::{IntoInnerError, WriterPanicked};
use crate::{IoSlice, Result, Seek, SeekFrom, Write, slices::checked, static_error};

/// Gathers small writes. Dropping it sends what it holds, and ignores any error.
pub struct BufWriter<W: ?Sized + Write> {
    /// It never grows.
    bytes: Vec<u8>,
    inner: W,
}

impl<W: Write> BufWriter<W> {
    /// A writer with a buffer of 1 KiB.
    pub fn new(inner: W) -> Self {
        Self::with_capacity(super::DEFAULT_CAPACITY, inner)
    }

    /// A writer with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        Self { bytes: Vec::with_capacity(capacity), inner }
    }

    /// Sends the buffered bytes, and takes the destination.
    pub fn into_inner(mut self) -> result::Result<W, IntoInnerError<Self>> {
        match self.send() {
            Ok(()) => Ok(self.into_parts().0),
            Err(error) => Err(IntoInnerError(self, error)),
        }
    }

    /// Takes the destination and the buffered bytes, and sends nothing.
    #[allow(unsafe_code)]
    pub fn into_parts(self) -> (W, result::Result<Vec<u8>, WriterPanicked>) {
        let mut this = ManuallyDrop::new(self);
        // SAFETY: `this` is never dropped, and its `inner` is not used again.
        (unsafe { ptr::read(&this.inner) }, Ok(mem::take(&mut this.bytes)))
    }
}

impl<W: ?Sized + Write> BufWriter<W> {
    /// Borrows the destination.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// Borrows the destination, which has not had the buffered bytes.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }

    /// The bytes that have not been sent.
    pub fn buffer(&self) -> &[u8] {
        &self.bytes
    }

    /// The size of the buffer.
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Empties the buffer into the destination. After an error it holds what was not taken.
    pub(super) fn send(&mut self) -> Result<()> {
        let mut rest = self.bytes.as_slice();
        let mut result = Ok(());
        while result.is_ok() && !rest.is_empty() {
            match self.inner.write(rest) {
                Ok(0) => {
                    result = Err(static_error!(WriteZero, "failed to write the buffered data"))
                }
                Ok(count) => rest = &rest[checked(count, rest.len())..],
                Err(error) => result = error.unless_interrupted(),
            }
        }
        let sent = self.bytes.len() - rest.len();
        self.bytes.drain(..sent);
        result
    }

    /// Makes way for `len` bytes, and says whether to buffer them: so many as would fill the buffer
    /// go straight to the destination.
    #[inline]
    fn admit(&mut self, len: usize) -> Result<bool> {
        if len > self.capacity() - self.bytes.len() {
            self.send()?;
        }
        Ok(len < self.capacity())
    }
}

impl<W: ?Sized + Write> Write for BufWriter<W> {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        if self.admit(buf.len())? { self.bytes.write(buf) } else { self.inner.write(buf) }
    }

    fn write_all(&mut self, buf: &[u8]) -> Result<()> {
        if self.admit(buf.len())? { self.bytes.write_all(buf) } else { self.inner.write_all(buf) }
    }

    fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
        if self.admit(bufs.iter().map(|buf| buf.len()).fold(0, usize::saturating_add))? {
            self.bytes.write_vectored(bufs)
        } else {
            self.inner.write_vectored(bufs)
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.send()?;
        self.inner.flush()
    }
}

impl<W: ?Sized + Write + Seek> Seek for BufWriter<W> {
    fn seek(&mut self, pos: SeekFrom) -> Result<u64> {
        self.send()?;
        self.inner.seek(pos)
    }
}

impl<W: ?Sized + Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        _ = self.send();
    }
}

impl<W: ?Sized + Write + fmt::Debug> BufWriter<W> {
    pub(super) fn debug_fields(&self, fields: &mut fmt::DebugStruct<'_, '_>) {
        let fill = format_args!("{}/{}", self.bytes.len(), self.capacity());
        fields.field("writer", &&self.inner).field("buffer", &fill);
    }
}

impl<W: ?Sized + Write + fmt::Debug> fmt::Debug for BufWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("BufWriter");
        self.debug_fields(&mut fields);
        fields.finish()
    }
}
