//! std's `Instant`, `SystemTime` and `sleep` over freestd's hooks, with the range they have on Linux.
//!
//! ```
//! use freestd_time::{Duration, Instant};
//!
//! freestd_hooks::board! { time_mono: || 1_500_000_000 }
//!
//! let before_boot = Instant::now() - Duration::from_secs(3600);
//! assert_eq!(before_boot.elapsed(), Duration::from_secs(3600));
//! ```
#![no_std]

#[cfg(not(target_os = "none"))]
extern crate std;

#[macro_use]
mod timestamp;
pub mod clock;
mod instant;
mod nanos;
mod reading;
mod sleep;
mod system_time;
mod wall;

pub use core::time::{Duration, TryFromFloatSecsError};

pub use instant::Instant;
pub use nanos::{duration_from_nanos, saturating_nanos};
pub use sleep::sleep;
pub use system_time::{SystemTime, SystemTimeError, UNIX_EPOCH};
