//! The console: its output, its keys and Ctrl-C.

mod complete;
mod editor;
mod keys;

use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

pub(crate) use complete::Completer;
pub(crate) use editor::{CLEAR, Editor, columns};

use crate::{Bytes, Result, Stop, System, limits::Grow, lock};

const CTRL_C: u8 = 0x03;
const KEY_POLL: Duration = Duration::from_millis(10);
/// How many commands run between two looks at the keys.
const TICKS_PER_CHECK: u8 = 64;

pub(crate) struct Console {
    system: Box<dyn System>,
    is_terminal: AtomicBool,
    mid_line: AtomicBool,
    /// Keys that were taken in looking for Ctrl-C, or with an earlier one.
    typed_ahead: Mutex<Bytes>,
    pub(crate) history: Mutex<VecDeque<String>>,
}

impl Console {
    pub(crate) fn new(system: Box<dyn System>) -> Self {
        let (is_terminal, mid_line) = (false.into(), false.into());
        Self { system, is_terminal, mid_line, typed_ahead: <_>::default(), history: <_>::default() }
    }

    pub(crate) fn system(&self) -> &dyn System {
        &*self.system
    }

    /// Takes over the keys, and returns whether there are any.
    pub(crate) fn open(&self) -> bool {
        self.is_terminal.store(self.system.set_raw_keys(true), Relaxed);
        self.is_terminal()
    }

    pub(crate) fn close(&self) {
        if self.is_terminal.swap(false, Relaxed) {
            self.system.set_raw_keys(false);
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal.load(Relaxed)
    }

    pub(crate) fn write(&self, bytes: &[u8], is_error: bool) -> Result {
        if let Some(&last) = bytes.last() {
            self.mid_line.store(last != b'\n' && !bytes.ends_with(CLEAR), Relaxed);
        }
        match self.system.write(bytes, is_error) {
            // The terminal has hung up.
            Err(_) if self.is_terminal() => Err(Stop::BrokenPipe),
            written => Ok(written?),
        }
    }

    /// Keeps a prompt from overwriting output that has no final newline.
    pub(crate) fn start_line(&self) -> Result {
        if self.mid_line.load(Relaxed) { self.write(b"\n", false) } else { Ok(()) }
    }

    /// Takes Ctrl-C from among the keys that wait, and keeps the others.
    fn take_interrupt(&self) -> bool {
        let mut typed = lock(&self.typed_ahead);
        while self.fetch(&mut typed).is_some_and(|count| count != 0) {}
        memchr::memchr(CTRL_C, &typed).map(|at| typed.remove(at)).is_some()
    }

    /// With no memory for them, keys wait in the system.
    fn fetch(&self, typed: &mut Bytes) -> Option<usize> {
        let mut keys = [0; 64];
        if typed.make_room(keys.len()).is_err() && !typed.is_empty() {
            return Some(0);
        }
        self.system.read_keys(&mut keys).inspect(|&count| typed.extend(&keys[..count]))
    }
}

/// Stops what a shell or a [`Job`](crate::Job) runs, as Ctrl-C does.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// It stops at its next command, read, write or sleep.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

/// What a shell and its subshells are stopped by.
struct Group {
    console: Arc<Console>,
    stopped: Canceller,
    is_foreground: bool,
}

/// One thread's way to the console, and to learn that it should stop.
#[derive(Clone)]
pub(crate) struct Watch {
    group: Arc<Group>,
    ticks: Cell<u8>,
}

impl Watch {
    pub(crate) fn new(console: Console) -> Self {
        Self::with(Arc::new(console), true)
    }

    pub(crate) fn in_background(&self) -> Self {
        Self::with(self.group.console.clone(), false)
    }

    fn with(console: Arc<Console>, is_foreground: bool) -> Self {
        let group = Group { console, stopped: Canceller::default(), is_foreground };
        Self { group: Arc::new(group), ticks: Cell::new(0) }
    }

    pub(crate) fn console(&self) -> &Console {
        &self.group.console
    }

    pub(crate) fn canceller(&self) -> Canceller {
        self.group.stopped.clone()
    }

    pub(crate) fn is_foreground(&self) -> bool {
        self.group.is_foreground
    }

    /// Lets commands run again, and returns whether they had been stopped.
    pub(crate) fn clear(&self) -> bool {
        self.group.stopped.0.swap(false, Relaxed)
    }

    pub(crate) fn check(&self) -> Result {
        // On wasm, threads switch only where they wait or yield.
        if cfg!(target_family = "wasm") {
            thread::yield_now();
        }
        if self.is_foreground() && self.console().is_terminal() {
            // One Ctrl-C is for one command.
            if self.stopped().is_ok() && self.console().take_interrupt() {
                self.group.stopped.cancel();
            }
        }
        self.stopped()
    }

    /// A cheap [`check`](Self::check), for each turn of a loop.
    #[inline]
    pub(crate) fn tick(&self) -> Result {
        self.ticks.update(|ticks| ticks.wrapping_add(1));
        if !self.ticks.get().is_multiple_of(TICKS_PER_CHECK) {
            return self.stopped();
        }
        self.check()
    }

    fn stopped(&self) -> Result {
        if self.group.stopped.0.load(Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// Waits for the next byte of a key; `None` at the end of input.
    pub(crate) fn next_byte(&self) -> Result<Option<u8>> {
        loop {
            self.stopped()?;
            let mut typed = lock(&self.console().typed_ahead);
            if typed.is_empty() && self.console().fetch(&mut typed).is_none() {
                return Ok(None);
            }
            match (!typed.is_empty()).then(|| typed.remove(0)) {
                Some(CTRL_C) => self.group.stopped.cancel(),
                Some(byte) => return Ok(Some(byte)),
                None => {
                    drop(typed);
                    thread::sleep(KEY_POLL);
                }
            }
        }
    }
}

/// A line for a command that reads the terminal.
pub(crate) fn read_typed_line(watch: &Watch) -> Result<Bytes> {
    Editor::new(watch, "", None).read_line()
}
