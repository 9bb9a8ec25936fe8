//! Pipes in memory.

use alloc::{collections::VecDeque, sync::Arc};

use freestd_io::{Error, Read, Result, Write, static_error};
use freestd_sync::Mutex;

use crate::lock;

/// As on Linux. The queue takes memory only as it fills.
const CAPACITY: usize = 64 << 10;
const EPIPE: i32 = 32;
const WOULD_WAIT: Error = static_error!(Deadlock, "no other thread can use the pipe's other end");

struct Pipe {
    bytes: VecDeque<u8>,
    readers: usize,
    writers: usize,
}

/// Makes a pipe, whose reader gives what its writer took.
pub fn pipe() -> Result<(PipeReader, PipeWriter)> {
    let pipe = Arc::new(Mutex::new(Pipe { bytes: VecDeque::new(), readers: 1, writers: 1 }));
    Ok((PipeReader(pipe.clone()), PipeWriter(pipe)))
}

macro_rules! end {
    ($(#[$doc:meta] $name:ident, $count:ident;)*) => {$(
        #[$doc]
        pub struct $name(Arc<Mutex<Pipe>>);

        impl $name {
            /// Another handle to this end.
            pub fn try_clone(&self) -> Result<Self> {
                lock(&self.0).$count += 1;
                Ok(Self(self.0.clone()))
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                lock(&self.0).$count -= 1;
            }
        }

        opaque_debug!($name);
    )*};
}

end! {
    /// The end of a [`pipe`] that is read. Its input ends when no writer is left.
    PipeReader, readers;
    /// The end of a [`pipe`] that is written. It fails when no reader is left.
    PipeWriter, writers;
}

impl Read for &PipeReader {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        let mut pipe = lock(&self.0);
        if pipe.bytes.is_empty() && pipe.writers > 0 && !buf.is_empty() {
            return Err(WOULD_WAIT);
        }
        pipe.bytes.read(buf)
    }
}

impl Write for &PipeWriter {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        let mut pipe = lock(&self.0);
        match buf.len().min(CAPACITY - pipe.bytes.len()) {
            _ if buf.is_empty() => Ok(0),
            _ if pipe.readers == 0 => Err(Error::from_raw_os_error(EPIPE)),
            0 => Err(WOULD_WAIT),
            count => {
                pipe.bytes.try_reserve(count)?;
                pipe.bytes.write(&buf[..count])
            }
        }
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Read for PipeReader {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        (&*self).read(buf)
    }
}

impl Write for PipeWriter {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        (&*self).write(buf)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
