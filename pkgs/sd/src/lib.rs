//! SD cards of up to 2 TB: SDSC of versions 1 and 2, SDHC and SDXC.
//!
//! A [`Card`] drives one through a [`Transport`]: [`Spi`], on embedded-hal, or [`Native`], on a
//! chip's SD [`Controller`]. Every transfer is checksummed, many sectors take one command, and every
//! wait has a limit. Nothing here masks interrupts while it works, or minds being preempted.
//!
//! ```
//! use embedded_hal::{delay::DelayNs, digital::OutputPin, spi::SpiBus};
//! use freestd_sd::{Card, DiskError, Spi};
//!
//! fn first_sector<B: SpiBus>(
//!     bus: B,
//!     set_rate: fn(&mut B, u32),
//!     chip_select: impl OutputPin,
//!     delay: impl DelayNs,
//! ) -> Result<[u8; 512], DiskError> {
//!     let mut card = Card::new(Spi::new(bus, set_rate, chip_select, delay));
//!     let mut sector = [0; 512];
//!     card.open()?;
//!     card.read(0, &mut sector)?;
//!     Ok(sector)
//! }
//! ```
//!
//! A [`Socket`] makes freestd's disk hooks of a card. Section numbers in comments are those of the
//! SD Association's *Physical Layer Simplified Specification*.
#![no_std]
#![forbid(unsafe_code)]

mod card;
mod crc;
mod csd;
mod native;
mod protocol;
mod socket;
mod spi;

pub use card::Card;
pub use freestd_hooks::{DiskError, SECTOR_SIZE};
pub use native::{Controller, Native, Response};
pub use protocol::{Sector, Transport};
pub use socket::Socket;
pub use spi::Spi;

type Result<T = ()> = core::result::Result<T, DiskError>;
