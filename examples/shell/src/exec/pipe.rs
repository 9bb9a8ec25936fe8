//! A pipe of a chosen size. `io::pipe` holds 64 KiB, and two of those would fill a Pico.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use crate::{Result, Stream, lock};

struct State {
    bytes: VecDeque<u8>,
    is_open: bool,
}

/// Either end. The pipe closes when one is dropped.
struct End(Arc<(Mutex<State>, Condvar)>);

/// The stream to read, and the one to write.
pub(super) fn pipe(capacity: usize) -> Result<(Stream, Stream)> {
    let mut bytes = VecDeque::new();
    bytes.try_reserve_exact(capacity)?;
    let shared = Arc::new((Mutex::new(State { bytes, is_open: true }), Condvar::new()));
    Ok((Stream::reading(End(shared.clone())), Stream::writing(End(shared))))
}

impl End {
    /// Waits while the pipe is open and `is_stuck`, and then makes a change.
    fn change<T>(
        &self,
        is_stuck: impl Fn(&VecDeque<u8>) -> bool,
        change: impl FnOnce(MutexGuard<State>) -> T,
    ) -> T {
        let (state, changed) = &*self.0;
        let state = changed.wait_while(lock(state), |it| it.is_open && is_stuck(&it.bytes));
        let result = change(state.unwrap_or_else(PoisonError::into_inner));
        changed.notify_one();
        result
    }
}

impl Read for End {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        self.change(VecDeque::is_empty, |mut state| state.bytes.read(buf))
    }
}

impl Write for End {
    fn write(&mut self, buf: &[u8]) -> io::Result<usize> {
        let room = |bytes: &VecDeque<u8>| bytes.capacity() - bytes.len();
        self.change(
            |bytes| room(bytes) == 0,
            |mut state| {
                let len = buf.len().min(room(&state.bytes));
                if state.is_open {
                    state.bytes.write(&buf[..len])
                } else {
                    Err(ErrorKind::BrokenPipe.into())
                }
            },
        )
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.change(|_| false, |mut state| state.is_open = false);
    }
}
