//! The link contract between freestd and a board.
//!
//! A hook is a C function that the runtime calls. A board supplies any subset with [`board!`], a
//! program replaces any of them with [`program!`] or by defining the C symbol, and the rest keep
//! their defaults. The functions of this crate call whichever definition won; each one's doc is
//! that hook's contract.
//!
//! ```
//! freestd_hooks::board! {
//!     time_mono: || 42,
//!     entropy: |_buf| 0,
//! }
//!
//! assert_eq!(freestd_hooks::time_mono(), Some(42));
//! assert_eq!(freestd_hooks::time_wall(), None);
//! ```
//!
//! Any hook but `sleep`, `idle` and the disk's may be called from an interrupt handler, and any from
//! either core.
#![no_std]

#[macro_use]
mod contract;
#[cfg(not(freestd_in_sysroot))]
pub mod adapters;
mod call;
mod critical;
#[cfg(not(freestd_in_sysroot))]
mod defaults;
mod define;
mod disk;
pub mod port;
mod start;

pub use call::*;
pub use critical::{Guarded, critical};
pub use disk::{DiskError, SECTOR_SIZE};
pub use start::{Fault, report, run_main};
