//! Standard input.

use alloc::{string::String, vec::Vec};

use freestd_io::{BufRead, Lines, Read, Result};
use freestd_sync::{Mutex, MutexGuard};

use super::line_editor;
use crate::lock;

/// Input that has been read ahead. It is static, so that reading needs no heap.
struct Buffer {
    start: usize,
    end: usize,
    bytes: [u8; 256],
}

static BUFFER: Mutex<Buffer> = Mutex::new(Buffer { start: 0, end: 0, bytes: [0; _] });

/// A handle to standard input. All handles share one buffer.
pub struct Stdin(());

/// Sole use of standard input and its buffer.
#[must_use]
pub struct StdinLock<'a>(MutexGuard<'a, Buffer>);

opaque_debug!(Stdin, StdinLock<'_>);

/// The console's input.
#[inline]
#[must_use]
pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    /// Takes sole use of the input, until the result is dropped.
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(lock(&BUFFER))
    }

    /// Moves input that has been read ahead to `buf`, with no waiting, and returns how much.
    #[doc(hidden)]
    pub fn __take_buffered(&self, buf: &mut [u8]) -> usize {
        let unread = BUFFER.try_lock().ok().filter(|buffer| buffer.start < buffer.end);
        unread.and_then(|buffer| StdinLock(buffer).read(buf).ok()).unwrap_or(0)
    }

    /// See [`BufRead::read_line`].
    pub fn read_line(&self, buf: &mut String) -> Result<usize> {
        self.lock().read_line(buf)
    }

    /// See [`BufRead::lines`].
    #[must_use]
    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

macro_rules! read_under_one_lock {
    ($($handle:ty),*) => {$(
        impl Read for $handle {
            fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
                self.lock().read(buf)
            }

            fn read_to_end(&mut self, buf: &mut Vec<u8>) -> Result<usize> {
                self.lock().read_to_end(buf)
            }

            fn read_to_string(&mut self, buf: &mut String) -> Result<usize> {
                self.lock().read_to_string(buf)
            }

            fn read_exact(&mut self, buf: &mut [u8]) -> Result<()> {
                self.lock().read_exact(buf)
            }
        }
    )*};
}
read_under_one_lock!(Stdin, &Stdin);

impl Read for StdinLock<'_> {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        if buf.is_empty() {
            return Ok(0);
        }
        self.fill_buf()?.read(buf).inspect(|&count| self.consume(count))
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let Buffer { start, end, bytes } = &mut *self.0;
        if start >= end {
            *start = 0;
            *end = if freestd_hooks::is_terminal() {
                line_editor::read(bytes)
            } else {
                freestd_console::read(bytes)
            };
        }
        Ok(bytes.get(*start..*end).unwrap_or_default())
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.0.start = self.0.start.saturating_add(amount);
    }
}
