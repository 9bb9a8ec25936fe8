//! A point on the monotonic clock, held so that reading and comparing it take no arithmetic.

use core::{cmp::Ordering, fmt, time::Duration};

use crate::{duration_from_nanos, nanos::NANOS_PER_SEC, timestamp::Timestamp};

/// An era is 2^33 seconds, or 272 years: two of them fit in 64 bits of nanoseconds.
const ERA_BITS: u32 = 33;
const ERA_NANOS: u64 = (NANOS_PER_SEC as u64) << ERA_BITS;
/// Together they have the range of a [`Timestamp`].
const ERAS: u32 = 1 << (u64::BITS - ERA_BITS);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    era: u32,
    /// Under [`ERA_NANOS`].
    nanos: u64,
    niche: Niche,
}

/// A byte of the padding, whose other values let an `Option<Instant>` take no more room.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Niche {
    Zero,
}

impl Ord for Reading {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let number = |it: &Self| u128::from(it.era) << 64 | u128::from(it.nanos);
        number(self).cmp(&number(other))
    }
}

impl PartialOrd for Reading {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Reading {
    const EARLIEST: Self = Self::new(0, 0);
    pub(crate) const ZERO: Self = Self::new(ERAS / 2, 0);

    #[inline]
    const fn new(era: u32, nanos: u64) -> Self {
        Self { era, nanos, niche: Niche::Zero }
    }

    #[inline]
    pub(crate) fn from_nanos(nanos: u64) -> Self {
        let reading = Self { nanos, ..Self::ZERO };
        if nanos < ERA_NANOS {
            return reading;
        }
        core::hint::cold_path();
        reading.carried().carried()
    }

    /// The point `span` after [`Self::EARLIEST`].
    #[inline]
    fn of(span: Duration) -> Self {
        let seconds = span.as_secs() % (1 << ERA_BITS);
        let nanos = seconds * u64::from(NANOS_PER_SEC) + u64::from(span.subsec_nanos());
        Self::new((span.as_secs() >> ERA_BITS) as u32, nanos)
    }

    #[inline]
    fn carried(self) -> Self {
        self.nanos.checked_sub(ERA_NANOS).map_or(self, |nanos| Self::new(self.era + 1, nanos))
    }

    #[inline]
    fn minus(self, other: Self) -> Option<Self> {
        let (nanos, borrow) = self.nanos.overflowing_sub(other.nanos);
        let era = self.era.checked_sub(other.era + u32::from(borrow))?;
        Some(Self::new(era, if borrow { nanos.wrapping_add(ERA_NANOS) } else { nanos }))
    }

    pub(crate) fn checked_add(self, duration: Duration) -> Option<Self> {
        let span = Self::of(duration);
        let sum = Self::new(self.era + span.era, self.nanos + span.nanos).carried();
        (sum.era < ERAS).then_some(sum)
    }

    pub(crate) fn checked_sub(self, duration: Duration) -> Option<Self> {
        self.minus(Self::of(duration))
    }

    #[inline]
    pub(crate) fn since(self, earlier: Self) -> Option<Duration> {
        let Self { era, nanos, .. } = self.minus(earlier)?;
        let rest = duration_from_nanos(nanos);
        Some(Duration::new(u64::from(era) << ERA_BITS | rest.as_secs(), rest.subsec_nanos()))
    }

    pub(crate) fn debug(self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timestamp::after_earliest(self.since(Self::EARLIEST).unwrap_or_default()).debug(name, f)
    }
}
