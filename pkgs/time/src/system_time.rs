//! Readings of the wall clock.

use core::{error::Error, fmt, time::Duration};

use crate::{timestamp::Timestamp, wall};

/// A date and time. Unlike [`Instant`](crate::Instant)'s, its clock can be set, and so go back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemTime(pub(crate) Timestamp);

timestamp_impls!(SystemTime);

/// The start of 1970, UTC.
pub const UNIX_EPOCH: SystemTime = SystemTime(Timestamp::ZERO);

impl SystemTime {
    /// The start of 1970, UTC.
    pub const UNIX_EPOCH: Self = UNIX_EPOCH;

    /// Reads the wall clock.
    ///
    /// # Panics
    ///
    /// While the date is unknown. [`clock::wall`](crate::clock::wall) returns `None` instead.
    #[must_use]
    #[track_caller]
    pub fn now() -> Self {
        match wall::get() {
            Some(now) => now,
            None => panic!(
                "the date is unknown: call `std::clock::set_wall` or define the hook `freestd_time_wall`"
            ),
        }
    }

    /// The time from `earlier` to this one.
    ///
    /// # Errors
    ///
    /// If `earlier` is later. The error says by how much.
    pub fn duration_since(&self, earlier: Self) -> Result<Duration, SystemTimeError> {
        let how_much_later = || SystemTimeError(earlier.0.since(self.0).unwrap_or_default());
        self.0.since(earlier.0).ok_or_else(how_much_later)
    }

    /// The time from this one to now.
    ///
    /// # Errors
    ///
    /// If this time is yet to come.
    #[track_caller]
    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        Self::now().duration_since(*self)
    }
}

/// The time that should have been the earlier of two was the later.
#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);

impl SystemTimeError {
    /// How much later it was.
    #[must_use]
    pub fn duration(&self) -> Duration {
        self.0
    }
}

impl fmt::Display for SystemTimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("second time provided was later than self")
    }
}

impl Error for SystemTimeError {}
