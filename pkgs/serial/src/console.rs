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
        self.with(|state| {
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
        });
    }

    /// The `write` hook: takes as much as fits, and returns how much that is.
    pub fn write(&self, stream: Stream, bytes: &[u8]) -> usize {
        let runner = S::attached();
        if let (Some(runner), Stream::Err) = (&runner, stream) {
            self.flush();
            runner.write_error(bytes);
            return bytes.len();
        }
        let taken = bytes.iter().take_while(|&&byte| self.put(byte, runner.is_none())).count();
        if taken != bytes.len() {
            // Interrupts may be masked, and then only the caller's retries make room.
            self.poll();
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
            // This fetches input when interrupts are masked, and listens again after a full ring.
            self.poll();
            let Some(byte) = self.with(State::take_input) else { break };
            if let Some(byte) = self.with(|state| state.cook(byte, runner.is_none())) {
                *slot = byte;
                count += 1;
            }
        }
        if count != 0 {
            self.with(|state| self.listen(state));
        } else if let (Some(runner), false) = (runner, buf.is_empty()) {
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

    fn put(&self, byte: u8, on_hardware: bool) -> bool {
        self.with(|state| {
            // Two places are kept for every byte, so that a CRLF is never split.
            if state.tx.room() < 2 {
                return false;
            }
            if byte == b'\n' && on_hardware && !state.raw.get() {
                self.send(state, b'\r');
            }
            self.send(state, byte);
            true
        })
    }

    /// Bytes queue only behind a full transmitter, so its interrupt is sure to come.
    #[inline(never)]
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
    fn take_input(&self) -> Option<u8> {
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
