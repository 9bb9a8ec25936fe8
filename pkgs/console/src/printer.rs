//! One print, from its first byte to its last.

use core::{fmt, mem::ManuallyDrop};

use freestd_hooks::{self as hooks, Stream};

use crate::{Turn, backlog, output};

/// Sends what interrupt handlers have left, as far as the console takes it at once, and returns
/// how long to sleep before calling again: `nanos`, unless there was some.
pub fn before_sleep(nanos: u64) -> u64 {
    const RETRY_NS: u64 = 1_000_000;
    if backlog::is_empty() {
        return nanos;
    }
    if backlog::begin_print(false) {
        backlog::end_print(false);
    }
    nanos.min(RETRY_NS)
}

/// The destination of one `print!`. No other thread's or handler's text comes between its pieces.
pub struct Printer {
    stream: Stream,
    can_wait: bool,
    /// No other print was under way when this one began, so it looks after the backlog.
    outermost: bool,
    turn: ManuallyDrop<Turn>,
    /// Keeps the operating system's threads' text out as well.
    #[cfg(not(target_os = "none"))]
    _locks: (Option<std::io::StdoutLock<'static>>, Option<std::io::StderrLock<'static>>),
}

impl Printer {
    /// Begins a print to standard output.
    #[inline]
    pub fn stdout() -> Self {
        Self::new(Stream::Out)
    }

    /// Begins a print to standard error.
    #[inline]
    pub fn stderr() -> Self {
        Self::new(Stream::Err)
    }

    #[inline(never)]
    pub(crate) fn new(stream: Stream) -> Self {
        let can_wait = !hooks::in_interrupt();
        Self {
            stream,
            #[cfg(not(target_os = "none"))]
            _locks: match stream {
                Stream::Out => (Some(std::io::stdout().lock()), None),
                Stream::Err => (None, Some(std::io::stderr().lock())),
            },
            turn: ManuallyDrop::new(Turn::brief(stream)),
            can_wait,
            outermost: backlog::begin_print(can_wait),
        }
    }

    /// Writes all of `bytes`.
    #[inline(never)]
    pub fn write(&mut self, bytes: &[u8]) {
        if self.can_wait { output::send(self.stream, bytes) } else { self.write_or_keep(bytes) }
    }

    #[cold]
    #[inline(never)]
    fn write_or_keep(&mut self, mut bytes: &[u8]) {
        if self.outermost && backlog::is_empty() {
            bytes = output::offer(self.stream, bytes);
        }
        backlog::keep(self.stream, bytes);
    }
}

impl Drop for Printer {
    #[inline(never)]
    fn drop(&mut self) {
        if self.outermost {
            backlog::end_print(self.can_wait);
        }
        Turn::end_brief(&mut self.turn);
    }
}

/// For a thread that stops for ever, perhaps in the middle of a print.
pub fn abandon_print() {
    backlog::free_console();
}

impl fmt::Write for Printer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}

/// Standard error for a program that is ending. It waits for room even in an interrupt handler.
#[derive(Clone, Copy)]
pub struct LastWords;

impl LastWords {
    /// Writes `text`.
    pub fn say(self, text: &str) {
        self.say_bytes(text.as_bytes());
    }

    /// Writes `bytes`.
    pub fn say_bytes(self, bytes: &[u8]) {
        output::send_patiently(Stream::Err, bytes);
    }
}

impl fmt::Write for LastWords {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.say(text);
        Ok(())
    }
}
