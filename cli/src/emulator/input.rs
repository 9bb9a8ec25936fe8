//! The command's stdin, for emulators that must not block on it.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// Reads stdin only once it is asked to, so a program that takes no input leaves it to the shell.
#[derive(Default)]
pub(super) struct Input {
    chunks: Option<Receiver<Vec<u8>>>,
    waiting: VecDeque<u8>,
    ended: bool,
}

impl Input {
    /// Moves waiting input to `buf`, and returns how many bytes; `None` is the end of input.
    pub(super) fn read(&mut self, buf: &mut [u8]) -> Option<usize> {
        self.wait(Duration::ZERO);
        if self.ended {
            return None;
        }
        self.waiting.read(buf).ok()
    }

    /// Returns when there is input or its end, or after `timeout`.
    pub(super) fn wait(&mut self, timeout: Duration) {
        if self.waiting.is_empty() {
            match self.chunks.get_or_insert_with(read_in_background).recv_timeout(timeout) {
                Ok(chunk) => self.waiting = chunk.into(),
                Err(RecvTimeoutError::Disconnected) => self.ended = true,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Whether the program has asked for input and has had all that there is so far.
    pub(super) fn is_starved(&self) -> bool {
        self.chunks.is_some() && self.waiting.is_empty() && !self.ended
    }
}

fn read_in_background() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buf = vec![0; 1 << 16];
        loop {
            match io::stdin().read(&mut buf) {
                Ok(count @ 1..) if sender.send(buf[..count].to_vec()).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
    receiver
}
