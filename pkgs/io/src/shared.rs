//! `Arc<File>` as a stream. The orphan rule keeps these from the crate that has `File`.

use alloc::sync::Arc;

use crate::{Read, Result, Seek, SeekFrom, Write};

/// A stream that can be used through a shared reference.
pub trait SharedStream {
    /// That reference.
    fn stream(&self) -> impl Read + Write + Seek;
}

impl<T: SharedStream> Read for Arc<T> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        self.stream().read(buf)
    }
}

impl<T: SharedStream> Write for Arc<T> {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        self.stream().write(buf)
    }

    fn flush(&mut self) -> Result<()> {
        self.stream().flush()
    }
}

impl<T: SharedStream> Seek for Arc<T> {
    fn seek(&mut self, pos: SeekFrom) -> Result<u64> {
        self.stream().seek(pos)
    }
}
