//! The console, as bytes.

use std::{
    console, mem,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use freehs_runtime::{Import, Outcome, Reply};

use crate::state;

pub(crate) const IMPORTS: &[Import] = &[
    ("console.write", |call| write(&call.bytes(0))),
    ("console.atLineStart", |_| Ok((!MID_LINE.load(Relaxed)).into())),
    ("console.read", |call| {
        Ok(match &mut state(call).typed {
            Typed { bytes, ended: false } if bytes.is_empty() => Reply::Pending,
            Typed { bytes, .. } => mem::take(bytes).as_slice().into(),
        })
    }),
];

const CHUNK: usize = 256;

static MID_LINE: AtomicBool = AtomicBool::new(false);

pub(crate) fn write(bytes: &[u8]) -> Outcome {
    if let Some(&last) = bytes.last() {
        MID_LINE.store(last != b'\n', Relaxed);
    }
    cfg_select! {
        target_os = "none" => console::write(bytes),
        // Nobody is left to read, as in `haskell-os | head`.
        _ => if io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).is_err() {
            console::set_raw_keys(false);
            std::process::exit(1);
        }
    }
    Ok(().into())
}

/// Input that Haskell has yet to take.
#[derive(Default)]
pub(crate) struct Typed {
    bytes: Vec<u8>,
    ended: bool,
}

/// Keys, each as it is typed.
pub(crate) struct Keyboard(Source);

impl Keyboard {
    pub(crate) fn open() -> Self {
        console::set_raw_keys(true);
        Self(Source::open())
    }

    /// Hands on what has arrived, once the last has been taken. Returns whether there is news.
    pub(crate) fn deliver(&mut self, typed: &mut Typed) -> bool {
        if typed.ended || !typed.bytes.is_empty() {
            return false;
        }
        typed.ended = self.0.take(&mut typed.bytes).is_none();
        typed.ended || !typed.bytes.is_empty()
    }

    /// Sleeps until a key or any other interrupt comes, or for so long.
    pub(crate) fn idle(&self, nanos: u64) {
        cfg_select! {
            target_os = "none" => std::hooks::idle(nanos),
            _ => std::thread::park_timeout(std::time::Duration::from_nanos(nanos)),
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        console::set_raw_keys(false);
    }
}

cfg_select! {
    target_os = "none" => {
        /// The ring that the board's receive interrupt fills.
        struct Source;

        impl Source {
            fn open() -> Self {
                Self
            }

            fn take(&self, bytes: &mut Vec<u8>) -> Option<()> {
                let mut chunk = [0; CHUNK];
                let count = console::try_read(&mut chunk)?;
                bytes.extend_from_slice(chunk.get(..count)?);
                Some(())
            }
        }
    }
    _ => {
        use std::{io::{self, Read, Write}, sync::mpsc, thread};

        /// A thread that stands in for the receive interrupt. An empty chunk is the end.
        struct Source(mpsc::Receiver<Vec<u8>>);

        impl Source {
            fn open() -> Self {
                let ((sender, receiver), sleeper) = (mpsc::sync_channel(1), thread::current());
                thread::spawn(move || loop {
                    let mut chunk = [0; CHUNK];
                    let count = match io::stdin().read(&mut chunk) {
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                        read => read.unwrap_or(0),
                    };
                    if sender.send(chunk[..count].to_vec()).is_err() {
                        break;
                    }
                    sleeper.unpark();
                });
                Self(receiver)
            }

            fn take(&self, bytes: &mut Vec<u8>) -> Option<()> {
                let Ok(chunk) = self.0.try_recv() else { return Some(()) };
                *bytes = chunk;
                bytes.first().map(drop)
            }
        }
    }
}
