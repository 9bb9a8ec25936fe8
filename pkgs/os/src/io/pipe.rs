//! Pipes in memory.

use alloc::{collections::VecDeque, sync::Arc};

use freestd_io::{Error, Read, Result, Write};
use freestd_sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::lock;

/// As on Linux. The queue takes memory only as it fills, and stops growing where the heap is full.
const CAPACITY: usize = 64 << 10;
/// A write this long is never split, as POSIX's least `PIPE_BUF`.
const WHOLE_WRITE: usize = 512;
const EPIPE: i32 = 32;

struct Shared {
    pipe: Mutex<Pipe>,
    changed: Condvar,
}

impl Shared {
    fn wait<'a>(&self, pipe: MutexGuard<'a, Pipe>) -> MutexGuard<'a, Pipe> {
        self.changed.wait(pipe).unwrap_or_else(PoisonError::into_inner)
    }
}

struct Pipe {
    bytes: VecDeque<u8>,
    readers: usize,
    writers: usize,
}

/// Makes a pipe, whose reader gives what its writer took.
pub fn pipe() -> Result<(PipeReader, PipeWriter)> {
    let pipe = Mutex::new(Pipe { bytes: VecDeque::new(), readers: 1, writers: 1 });
    let pipe = Arc::new(Shared { pipe, changed: Condvar::new() });
    Ok((PipeReader(pipe.clone()), PipeWriter(pipe)))
}

macro_rules! end {
    ($(#[$doc:meta] $name:ident, $count:ident;)*) => {$(
        #[$doc]
        pub struct $name(Arc<Shared>);

        impl $name {
            /// Another handle to this end.
            pub fn try_clone(&self) -> Result<Self> {
                lock(&self.0.pipe).$count += 1;
                Ok(Self(self.0.clone()))
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                lock(&self.0.pipe).$count -= 1;
                self.0.changed.notify_all();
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
        let mut pipe = lock(&self.0.pipe);
        while pipe.bytes.is_empty() && pipe.writers > 0 && !buf.is_empty() {
            pipe = self.0.wait(pipe);
        }
        let count = pipe.bytes.read(buf);
        drop(pipe);
        self.0.changed.notify_all();
        count
    }
}

impl PipeWriter {
    /// As `write`. Unless it `may_wait`, a pipe with no room takes nothing.
    #[doc(hidden)]
    pub fn __write(&self, buf: &[u8], may_wait: bool) -> Result<usize> {
        let mut pipe = lock(&self.0.pipe);
        let count = loop {
            if pipe.readers == 0 && !buf.is_empty() {
                return Err(Error::from_raw_os_error(EPIPE));
            }
            let (least, most) =
                (buf.len().min(WHOLE_WRITE), buf.len().min(CAPACITY - pipe.bytes.len()));
            if pipe.bytes.try_reserve(most).is_err() && pipe.bytes.is_empty() {
                pipe.bytes.try_reserve_exact(least)?;
            }
            let room = most.min(pipe.bytes.capacity() - pipe.bytes.len());
            if room >= least || !may_wait {
                break pipe.bytes.write(&buf[..room]);
            }
            pipe = self.0.wait(pipe);
        };
        drop(pipe);
        self.0.changed.notify_all();
        count
    }
}

impl Write for &PipeWriter {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        self.__write(buf, true)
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
