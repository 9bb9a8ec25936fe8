//! A buffered, interrupt-driven console over any [`Uart`].
//!
//! | | with a runner | on hardware |
//! |---|---|---|
//! | stdout | the UART, byte for byte | the UART; LF becomes CRLF |
//! | stderr | the side channel, in order with stdout | as stdout |
//! | stdin | the UART, byte for byte, with an end | the UART; CR and CRLF become LF |
//!
//! A board wires it up like this:
//!
//! ```no_run
//! use freestd_semihost::Runner;
//! use freestd_serial::{Console, Pl011};
//! # fn set_alarm(_: u64) {}
//! # fn wait_for_interrupt() {}
//!
//! // SAFETY: a PL011 is at this address, and only the console uses it.
//! static CONSOLE: Console<Pl011<0x4003_4000>> = Console::new(unsafe { Pl011::new() });
//!
//! fn start_up() {
//!     // SAFETY: the board's fault handler skips the call on a bare chip.
//!     unsafe { freestd_semihost::probe() };
//!     CONSOLE.uart().configure(125_000_000, 115_200);
//!     CONSOLE.poll();
//! }
//!
//! fn uart_interrupt() {
//!     CONSOLE.poll();
//! }
//!
//! freestd_hooks::board! {
//!     write: |stream, bytes| CONSOLE.write(stream, bytes),
//!     read: |buf| CONSOLE.read(buf),
//!     is_terminal: || CONSOLE.is_terminal(),
//!     flush: || CONSOLE.flush(),
//!     args: |buf| Runner::attached().map_or(0, |runner| runner.args(buf)),
//!     exit: |status| match Runner::attached() {
//!         Some(runner) => runner.exit(status),
//!         None => loop { wait_for_interrupt() },
//!     },
//!     sleep: |ns| {
//!         set_alarm(CONSOLE.limit_sleep(ns));
//!         // With interrupts masked, so that input cannot slip in between:
//!         if !CONSOLE.take_arrival() {
//!             wait_for_interrupt();
//!         }
//!     },
//! }
//! ```
#![no_std]

mod console;
mod pl011;
mod ring;
mod side_channel;

pub use console::Console;
pub use pl011::Pl011;
pub use side_channel::SideChannel;

/// A byte from a [`Uart`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Received {
    /// The byte.
    pub byte: u8,
    /// Whether the UART has lost input for want of room since it last said so.
    pub overrun: bool,
}

/// What a [`Console`] needs of a UART. It calls each method in a critical section; none may wait.
pub trait Uart {
    /// Starts sending `byte`, unless the transmitter is full.
    fn try_send(&self, byte: u8) -> bool;

    /// Takes the oldest byte that has arrived.
    fn try_receive(&self) -> Option<Received>;

    /// Whether every byte has left, down to its stop bit.
    fn is_idle(&self) -> bool;

    /// Chooses when to interrupt: for as long as input waits, and once a transmitter that was
    /// full has room.
    fn listen(&self, for_input: bool, for_room: bool);
}
