//! The console. Each critical section moves a few bytes at most, whatever the size of a call.

use core::{cell::Cell, marker::PhantomData};

use critical_section::Mutex;
use freestd_hooks::Stream;
use freestd_semihost::Runner;

use crate::{SideChannel, Uart, ring::Ring};

/// How long a runner waits for input in real time, and the program then sleeps in emulated time.
const PATIENCE_MS: u16 = 10;
/// How long to sleep while input that a runner has sent is on its way: about one byte's time.
const IN_FLIGHT_NS: u64 = 100_000;
/// The most bytes that go straight to the UART in one critical section.
const BURST: usize = 12;

/// A console on the UART `U`, with rings of `TX` and `RX` bytes, both powers of two.
///
/// Every method works with interrupts masked, and from any handler or core. With a UART of no
/// size, a new console is all zeros and so takes no flash.
pub struct Console<U, const TX: usize = 256, const RX: usize = 256, S = Runner> {
    uart: U,
    state: Mutex<State<TX, RX>>,
    side_channel: PhantomData<fn() -> S>,
}

// In this order, the small fields are in reach of Thumb's short offsets.
#[repr(C)]
struct State<const TX: usize, const RX: usize> {
    /// Line ends are left alone even on hardware.
    raw: Cell<bool>,
    /// The last byte read was a CR, so an LF belongs to the same line end.
    after_cr: Cell<bool>,
    /// Input has come since the last read or sleep.
    arrived: Cell<bool>,
    /// The last read found nothing, and the program has not slept since.
    hungry: Cell<bool>,
    /// Bytes that the runner has sent and the program has not read.
    promised: Cell<usize>,
    overruns: Cell<u32>,
    tx: Ring<TX>,
    rx: Ring<RX>,
}

impl<U: Uart, const TX: usize, const RX: usize, S: SideChannel> Console<U, TX, RX, S> {
    /// A console on `uart`. Set the UART up, then call [`poll`](Self::poll) to start listening.
    pub const fn new(uart: U) -> Self {
        let state = State {
            raw: Cell::new(false),
            after_cr: Cell::new(false),
            arrived: Cell::new(false),
            hungry: Cell::new(false),
            promised: Cell::new(0),
            overruns: Cell::new(0),
            tx: Ring::new(),
            rx: Ring::new(),
        };
        Self { uart, state: Mutex::new(state), side_channel: PhantomData }
    }

    /// The UART, for setting it up.
    pub const fn uart(&self) -> &U {
        &self.uart
    }

    /// Moves a byte each way between the rings and the UART. It is the UART's interrupt handler:
    /// while there is more to move, the interrupt stays raised.
    #[inline(never)]
    pub fn poll(&self) {
        self.with(|state| self.exchange(state));
    }

    /// The `write` hook: takes as much as fits, and returns how much that is.
    pub fn write(&self, stream: Stream, bytes: &[u8]) -> usize {
        if let (Stream::Err, Some(runner)) = (stream, S::attached()) {
            self.flush();
            runner.write_error(bytes);
            return bytes.len();
        }
        let mut taken = 0;
        while let Some(rest @ [_, ..]) = bytes.get(taken..) {
            match self.with(|state| self.take_output(state, rest)) {
                0 => {
                    // Interrupts may be masked, and then only the caller's retries make room.
                    self.poll();
                    break;
                }
                count => taken += count,
            }
        }
        taken
    }

    /// The `flush` hook: returns when everything written has left the UART.
    pub fn flush(&self) {
        while !self.with(|state| state.tx.is_empty() && self.uart.is_idle()) {
            self.poll();
        }
    }

    /// The `read` hook: moves waiting input to `buf` and returns how much; `None` at its end.
    pub fn read(&self, buf: &mut [u8]) -> Option<usize> {
        let runner = S::attached();
        let mut count = 0;
        while let Some(slot) = buf.get_mut(count) {
            let Some(byte) = self.with(|state| self.take_input(state, runner.is_none())) else {
                break;
            };
            if let Some(byte) = byte {
                *slot = byte;
                count += 1;
            }
        }
        if let (Some(runner), 0, false) = (runner, count, buf.is_empty()) {
            self.with(|state| {
                state.request_input(&runner, 0)?;
                state.hungry.set(true);
                Some(())
            })?;
        }
        Some(count)
    }

    /// How long the `sleep` hook should sleep when asked for `ns`.
    ///
    /// An emulator skips idle time, so a program that waits for input would race through emulated
    /// time and keep the host busy. Here such a program waits for the runner in real time instead.
    pub fn limit_sleep(&self, ns: u64) -> u64 {
        let Some(runner) = S::attached() else { return ns };
        self.with(|state| {
            if !state.hungry.take() {
                return ns;
            }
            let ns = ns.min(u64::from(PATIENCE_MS) * 1_000_000);
            // A shift is close enough to milliseconds, and links no division.
            match state.request_input(&runner, ((ns + (1 << 19)) >> 20) as u16) {
                Some(0) => ns,
                _ => ns.min(IN_FLIGHT_NS),
            }
        })
    }

    /// Whether input has come since the last read or the last call, so that a sleep should end.
    pub fn take_arrival(&self) -> bool {
        self.with(|state| state.arrived.take())
    }

    /// How often the UART has lost input because the program did not read in time.
    pub fn overruns(&self) -> u32 {
        self.with(|state| state.overruns.get())
    }

    /// The `is_terminal` hook: true on hardware, unless the console is raw.
    pub fn is_terminal(&self) -> bool {
        S::attached().is_none() && !self.with(|state| state.raw.get())
    }

    /// Whether to leave line ends alone on hardware too, for binary data.
    pub fn set_raw(&self, raw: bool) {
        self.with(|state| state.raw.set(raw));
    }

    /// Takes the oldest byte that the UART has not, for a board that sends it another way.
    pub fn pop_output(&self) -> Option<u8> {
        self.with(|state| state.tx.pop_if(|_| true))
    }

    /// How many more bytes of input the console can hold.
    pub fn input_room(&self) -> usize {
        self.with(|state| state.rx.room())
    }

    /// Adds a byte that came another way than the UART. With no room, it counts as an overrun.
    pub fn push_input(&self, byte: u8) {
        self.with(|state| match state.rx.room() {
            0 => state.overruns.update(|count| count.wrapping_add(1)),
            _ => {
                state.rx.push(byte);
                state.arrived.set(true);
            }
        });
    }

    /// Takes the start of `bytes`, and returns how much: what the UART takes at once of the text
    /// before a line's end, or else one byte. Out of line, its loop has the registers to itself.
    #[inline(never)]
    fn take_output(&self, state: &State<TX, RX>, bytes: &[u8]) -> usize {
        let most = if state.tx.is_empty() { bytes.len().min(BURST) } else { 0 };
        let is_held_up = |&byte: &u8| byte == b'\n' || !self.uart.try_send(byte);
        let sent = bytes[..most].iter().position(is_held_up).unwrap_or(most);
        // Two places are kept for every byte, so that a CRLF is never split.
        let (0, 2.., Some(&byte)) = (sent, state.tx.room(), bytes.first()) else { return sent };
        let needs_cr = byte == b'\n' && S::attached().is_none() && !state.raw.get();
        let mut next = if needs_cr { b'\r' } else { byte };
        // A loop has one call, which goes in line and saves a frame of stack.
        loop {
            self.send(state, next);
            if core::mem::replace(&mut next, byte) == byte {
                return 1;
            }
        }
    }

    /// The next byte of input, if there is one, as [`State::cook`] gives it.
    fn take_input(&self, state: &State<TX, RX>, on_hardware: bool) -> Option<Option<u8>> {
        if state.rx.is_empty() {
            // Interrupts may be masked, and then nothing else fetches input or sends output.
            self.exchange(state);
        }
        let byte = state.pop_input()?;
        if state.rx.room() == 1 {
            self.listen(state);
        }
        Some(state.cook(byte, on_hardware))
    }

    fn exchange(&self, state: &State<TX, RX>) {
        state.tx.pop_if(|byte| self.uart.try_send(byte));
        // With the ring full, input stays in the UART, where flow control can hold the sender.
        if state.rx.room() != 0
            && let Some(received) = self.uart.try_receive()
        {
            state.rx.push(received.byte);
            state.arrived.set(true);
            state.overruns.update(|count| count.wrapping_add(received.overrun.into()));
        }
        self.listen(state);
    }

    /// Bytes queue only behind a full transmitter, so its interrupt is sure to come.
    fn send(&self, state: &State<TX, RX>, byte: u8) {
        if !(state.tx.is_empty() && self.uart.try_send(byte)) {
            state.tx.push(byte);
            self.listen(state);
        }
    }

    #[inline(never)]
    fn listen(&self, state: &State<TX, RX>) {
        self.uart.listen(state.rx.room() != 0, !state.tx.is_empty());
    }

    fn with<R>(&self, work: impl FnOnce(&State<TX, RX>) -> R) -> R {
        critical_section::with(|cs| work(self.state.borrow(cs)))
    }
}

impl<const TX: usize, const RX: usize> State<TX, RX> {
    fn pop_input(&self) -> Option<u8> {
        self.arrived.set(false);
        let byte = self.rx.pop_if(|_| true)?;
        self.hungry.set(false);
        self.promised.update(|count| count.saturating_sub(1));
        Some(byte)
    }

    /// A terminal's Enter key sends CR or CRLF, and programs expect LF.
    fn cook(&self, byte: u8, on_hardware: bool) -> Option<u8> {
        if !on_hardware || self.raw.get() {
            return Some(byte);
        }
        match (self.after_cr.replace(byte == b'\r'), byte) {
            (true, b'\n') => None,
            (_, b'\r') => Some(b'\n'),
            _ => Some(byte),
        }
    }

    /// Returns how many bytes are due, or `None` at the end of input. It asks only when the last
    /// lot has been read, and for no more than the ring holds, so nothing can overrun.
    fn request_input(&self, runner: &impl SideChannel, patience_ms: u16) -> Option<usize> {
        if self.promised.get() == 0 {
            let room = u16::try_from(RX).unwrap_or(u16::MAX);
            self.promised.set(runner.request_input(room, patience_ms)?);
        }
        Some(self.promised.get())
    }
}
