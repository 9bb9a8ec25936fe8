//! Hooks made from the drivers that a HAL already has.
//!
//! Each adapter is a static that the firmware fills at start-up. Until then it acts as a missing
//! hook does, except that input has not ended. None masks interrupts while its device blocks, and
//! one that an interrupt or the other core finds in use answers at once instead of waiting.
//!
//! ```
//! # use core::convert::Infallible;
//! # struct Uart;
//! # impl embedded_io::ErrorType for Uart { type Error = Infallible; }
//! # impl embedded_io::Write for Uart {
//! #     fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> { Ok(bytes.len()) }
//! #     fn flush(&mut self) -> Result<(), Infallible> { Ok(()) }
//! # }
//! # struct Timer;
//! # impl Timer {
//! #     fn now(&self) -> fugit::WrappingTimerInstantU32<32_768> {
//! #         fugit::WrappingTimerInstantU32::from_ticks(16_384)
//! #     }
//! # }
//! # let (uart, timer) = (Uart, Timer);
//! use freestd_hooks::adapters::{Counter, Writer};
//!
//! static UART: Writer<Uart> = Writer::crlf();
//! static CLOCK: Counter<Timer, 24> = Counter::new();
//!
//! freestd_hooks::board! {
//!     write: |_, bytes| UART.write(bytes),
//!     time_mono: || CLOCK.nanos(|timer| timer.now()),
//! }
//!
//! UART.install(uart);
//! CLOCK.install(timer);
//! assert_eq!(freestd_hooks::time_mono(), Some(500_000_000));
//! ```

#[macro_use]
mod slot;
mod console;
mod counter;
mod delay;
mod entropy;
mod region;
mod tick_rate;

pub use console::{Serial, Writer};
pub use counter::{Counter, Ticks};
pub use delay::Delay;
pub use entropy::Entropy;
pub use region::Region;
pub use slot::Slot;
pub use tick_rate::TickRate;
