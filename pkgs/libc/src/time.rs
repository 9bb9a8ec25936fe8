//! The clocks.

use std::{
    clock, thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use crate::call::{EINVAL, Result, status};

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// `struct freestd_time`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Time {
    seconds: i64,
    nanos: u32,
}

impl Time {
    /// Anything before the origin is zero.
    pub(crate) fn duration(self) -> Result<Duration> {
        match self.seconds.try_into() {
            _ if self.nanos >= NANOS_PER_SECOND => Err(EINVAL),
            Ok(seconds) => Ok(Duration::new(seconds, self.nanos)),
            Err(_) => Ok(Duration::ZERO),
        }
    }

    fn positive(self) -> Result<Duration> {
        if self.seconds < 0 { Err(EINVAL) } else { self.duration() }
    }
}

impl From<Duration> for Time {
    fn from(span: Duration) -> Self {
        Self { seconds: span.as_secs().cast_signed(), nanos: span.subsec_nanos() }
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        time.duration_since(UNIX_EPOCH).unwrap_or_default().into()
    }
}

/// Until the date is known, the wall clock counts from 1970, as on a Linux with no real-time clock.
pub(crate) fn now(is_monotonic: bool) -> Duration {
    let date = if is_monotonic { None } else { clock::wall() };
    let since_epoch = date.and_then(|date| date.duration_since(UNIX_EPOCH).ok());
    since_epoch.or_else(clock::uptime).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_now(is_monotonic: bool) -> Time {
    now(is_monotonic).into()
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_set_date(date: Time) -> isize {
    status(|| UNIX_EPOCH.checked_add(date.positive()?).map(clock::set_wall).ok_or(EINVAL))
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_sleep(span: Time) -> isize {
    status(|| span.positive().map(thread::sleep))
}
