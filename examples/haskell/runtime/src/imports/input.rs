//! Decoding input, and waiting for the console.

use crate::{Cause, Error, Handle};
use std::{
    io::{self, Read},
    sync::{Arc, Mutex},
    thread,
};

/// The constructors of `Amount` in `Freehs.IO`.
const PEEK: i64 = 0;
const ONE_CHAR: i64 = 1;
const UP_TO_NEWLINE: i64 = 2;

/// The most bytes that become a list at once.
const CHUNK: usize = 256;

/// Bytes that have been read ahead.
#[derive(Default)]
pub(super) struct Reader {
    bytes: Vec<u8>,
    taken: usize,
}

impl Reader {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.taken));
        self.bytes.extend_from_slice(bytes);
    }

    /// Forgets them, and returns how many there were.
    pub(super) fn discard(&mut self) -> usize {
        let unread = self.bytes.len() - self.taken;
        self.taken = self.bytes.len();
        unread
    }

    /// Some characters, or `None` if there is no whole one.
    pub(super) fn take(&mut self, amount: i64) -> Result<Option<Vec<u32>>, Error> {
        let unread = &self.bytes[self.taken..];
        let Some(chunk) = unread[..unread.len().min(CHUNK)].utf8_chunks().next() else {
            return Ok(None);
        };
        let mut text = Vec::new();
        for character in chunk.valid().chars() {
            text.push(character.into());
            self.taken += if amount == PEEK { 0 } else { character.len_utf8() };
            if amount <= ONE_CHAR || amount == UP_TO_NEWLINE && character == '\n' {
                break;
            }
        }
        if text.is_empty() && chunk.invalid().len() < unread.len() {
            return Err(invalid());
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// Checks that the input did not end inside a character.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        if self.discard() == 0 { Ok(()) } else { Err(invalid()) }
    }
}

fn invalid() -> Error {
    Error::new(Cause::Argument, "invalid byte sequence")
}

/// Where a thread of the host leaves what it has read.
type Mailbox = Arc<Mutex<Option<io::Result<Vec<u8>>>>>;

/// Reads the console without holding up other green threads.
#[derive(Default)]
pub(super) struct Console {
    awaited: Option<Mailbox>,
}

impl Console {
    /// Gives `None` if there is nothing yet, and then wakes `handle` when there is.
    pub(super) fn read(
        &mut self,
        buffer: &mut [u8],
        handle: Handle,
        alone: bool,
    ) -> Option<io::Result<usize>> {
        if let Some(mailbox) = &self.awaited {
            let bytes = mailbox.lock().ok()?.take()?;
            self.awaited = None;
            // Another green thread may be waiting its turn to read.
            handle.wake();
            return Some(bytes.and_then(|bytes| bytes.as_slice().read(buffer)));
        }
        if !alone {
            let (mailbox, length) = (Mailbox::default(), buffer.len());
            let sender = Arc::clone(&mailbox);
            let reader = thread::Builder::new().spawn(move || {
                let mut bytes = vec![0; length];
                let read = io::stdin().read(&mut bytes).map(|count| bytes[..count].to_vec());
                if let Ok(mut slot) = sender.lock() {
                    *slot = Some(read);
                }
                handle.wake();
            });
            if reader.is_ok() {
                self.awaited = Some(mailbox);
                return None;
            }
        }
        Some(io::stdin().read(buffer))
    }
}
