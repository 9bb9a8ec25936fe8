//! What `Instant` and `SystemTime` have in common.

use core::{fmt, time::Duration};

use crate::{duration_from_nanos, nanos::NANOS_PER_SEC};

/// A point within `i64` seconds of a clock's zero, as on Linux.
///
/// It is held as the time since the earliest such point, so `Duration` does all the arithmetic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Timestamp(Duration);

impl Timestamp {
    pub(crate) const ZERO: Self = Self(Duration::from_secs(i64::MIN.unsigned_abs()));
    pub(crate) const MAX: Self = Self(Duration::MAX);

    pub(crate) fn after_earliest(span: Duration) -> Self {
        Self(span)
    }

    pub(crate) fn from_signed_nanos(nanos: i64) -> Self {
        let (zero, distance) = (Self::ZERO.0, duration_from_nanos(nanos.unsigned_abs()));
        Self(if nanos < 0 { zero.saturating_sub(distance) } else { zero.saturating_add(distance) })
    }

    /// From whole seconds after zero, and less than a second more.
    #[inline]
    pub(crate) fn from_parts(seconds: i64, nanos: u32) -> Option<Self> {
        (nanos < NANOS_PER_SEC).then(|| Self(Duration::new(seconds.abs_diff(i64::MIN), nanos)))
    }

    #[inline]
    pub(crate) fn to_parts(self) -> (i64, u32) {
        (i64::MIN.wrapping_add_unsigned(self.0.as_secs()), self.0.subsec_nanos())
    }

    pub(crate) fn checked_add(self, duration: Duration) -> Option<Self> {
        self.0.checked_add(duration).map(Self)
    }

    pub(crate) fn checked_sub(self, duration: Duration) -> Option<Self> {
        self.0.checked_sub(duration).map(Self)
    }

    pub(crate) fn since(self, earlier: Self) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }

    pub(crate) fn debug(self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, nanos) = self.to_parts();
        f.debug_struct(name).field("tv_sec", &seconds).field("tv_nsec", &nanos).finish()
    }
}

/// Gives a wrapper of a [`Timestamp`] or a `Reading` its arithmetic with `Duration`, and its `Debug`.
macro_rules! timestamp_impls {
    ($name:ident) => {
        impl $name {
            /// The time `duration` later, or `None` if that is out of range.
            pub fn checked_add(&self, duration: Duration) -> Option<Self> {
                self.0.checked_add(duration).map(Self)
            }

            /// The time `duration` earlier, or `None` if that is out of range.
            pub fn checked_sub(&self, duration: Duration) -> Option<Self> {
                self.0.checked_sub(duration).map(Self)
            }
        }

        timestamp_impls!(
            $name,
            Add::add,
            AddAssign::add_assign,
            checked_add,
            "overflow when adding duration to instant"
        );
        timestamp_impls!(
            $name,
            Sub::sub,
            SubAssign::sub_assign,
            checked_sub,
            "overflow when subtracting duration from instant"
        );

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.debug(stringify!($name), f)
            }
        }
    };
    ($name:ident, $Op:ident::$op:ident, $Assign:ident::$assign:ident, $checked:ident, $overflow:literal) => {
        impl core::ops::$Op<Duration> for $name {
            type Output = Self;

            #[track_caller]
            fn $op(self, duration: Duration) -> Self {
                // `expect` would link string formatting.
                let Some(time) = self.$checked(duration) else { panic!($overflow) };
                time
            }
        }

        impl core::ops::$Assign<Duration> for $name {
            #[track_caller]
            fn $assign(&mut self, duration: Duration) {
                *self = core::ops::$Op::$op(*self, duration);
            }
        }
    };
}
