//! The monotonic clock.

use core::{ops::Sub, time::Duration};

use crate::reading::Reading;

/// A reading of the monotonic clock, which never goes back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Reading);

timestamp_impls!(Instant);

impl Instant {
    /// Reads the clock.
    ///
    /// # Panics
    ///
    /// If the board has neither a monotonic clock nor a wall clock.
    #[must_use]
    #[inline]
    pub fn now() -> Self {
        match freestd_hooks::time_mono() {
            Some(nanos) => Self(Reading::from_nanos(nanos)),
            None => no_clock(),
        }
    }

    /// The time from `earlier` to this instant, or zero if `earlier` is later.
    #[must_use]
    pub fn duration_since(&self, earlier: Self) -> Duration {
        self.saturating_duration_since(earlier)
    }

    /// The time from `earlier` to this instant, or `None` if `earlier` is later.
    #[must_use]
    pub fn checked_duration_since(&self, earlier: Self) -> Option<Duration> {
        self.0.since(earlier.0)
    }

    /// The time from `earlier` to this instant, or zero if `earlier` is later.
    #[must_use]
    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        self.checked_duration_since(earlier).unwrap_or(Duration::ZERO)
    }

    /// The time from this instant to now, or zero if it is yet to come.
    #[must_use]
    pub fn elapsed(&self) -> Duration {
        Self::now().duration_since(*self)
    }

    /// The instant at which the hook `freestd_time_mono` reads zero.
    #[doc(hidden)]
    pub const __ORIGIN: Self = Self(Reading::ZERO);
}

#[cold]
fn no_clock() -> ! {
    panic!("there is no clock: define the hook `freestd_time_mono`")
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.duration_since(earlier)
    }
}
