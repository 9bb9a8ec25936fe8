//! Setting the date, reading it where it may be unknown, and the calendar in UTC.
//!
//! On a hosted target these take and give the `SystemTime` of Rust's own `std`.

mod calendar;
mod divide;
mod error;
mod parse;
mod print;
mod unix;

pub use calendar::{DateTime, Weekday};
pub use error::DateError;
pub use parse::parse_rfc3339;
pub use print::Rfc3339;
use unix::SystemTime;

use crate::{Duration, duration_from_nanos, timestamp::Timestamp};

/// The date and time, or `None` while neither [`set_wall`] nor the board has supplied it.
#[must_use]
pub fn wall() -> Option<SystemTime> {
    let (seconds, nanos) = crate::wall::get()?.0.to_parts();
    unix::join(seconds, nanos)
}

/// Sets the date and time. It moves on with the monotonic clock, and wins over the board's.
///
/// It changes no hardware clock, nor an operating system's.
pub fn set_wall(time: SystemTime) {
    let (seconds, nanos) = unix::split(time);
    if let Some(time) = Timestamp::from_parts(seconds, nanos) {
        crate::wall::set(crate::SystemTime(time));
    }
}

/// What the monotonic clock reads, or `None` if there is none. It usually starts at reset.
#[must_use]
pub fn uptime() -> Option<Duration> {
    freestd_hooks::time_mono().map(duration_from_nanos)
}
