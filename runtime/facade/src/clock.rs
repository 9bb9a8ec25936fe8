//! The date, the calendar, RFC 3339, and [`Instant`] as `fugit` ticks.
//!
//! `fugit` has `From` and `TryFrom` for `Duration`. They convert the seconds and the rest apart, so
//! they are exact, and used here, only where a second is a whole number of ticks.

pub use fugit;
use fugit::kind::Monotonic;

pub use crate::base::clock::*;
use crate::time::{Duration, Instant};

/// Ticks of `NOM / DENOM` seconds since the monotonic clock read zero.
pub type Ticks<const NOM: u64, const DENOM: u64> = fugit::Instant<u64, NOM, DENOM, Monotonic>;

const NANOS_PER_SEC: u128 = 1_000_000_000;

/// `instant` to the nearest tick, or `None` if it is before the clock's zero or too far after it.
#[must_use]
pub fn to_ticks<const NOM: u64, const DENOM: u64>(instant: Instant) -> Option<Ticks<NOM, DENOM>> {
    let since_zero = instant.checked_duration_since(zero())?;
    let ticks = if DENOM.is_multiple_of(NOM) {
        fugit::Duration::<u64, NOM, DENOM>::try_from(since_zero).ok()?.as_ticks()
    } else {
        let divisor = u128::from(NOM) * NANOS_PER_SEC;
        let scaled = since_zero.as_nanos().checked_mul(DENOM.into())?;
        (scaled.checked_add(divisor / 2)? / divisor).try_into().ok()?
    };
    Some(Ticks::from_ticks(ticks))
}

/// The instant that `ticks` stands for, or `None` if no `Instant` is that late.
#[must_use]
pub fn from_ticks<const NOM: u64, const DENOM: u64>(ticks: Ticks<NOM, DENOM>) -> Option<Instant> {
    let since_zero = if DENOM.is_multiple_of(NOM) {
        Duration::from(ticks.duration_since_epoch())
    } else {
        let (scaled, denom) = (u128::from(ticks.as_ticks()) * u128::from(NOM), u128::from(DENOM));
        let nanos = scaled % denom * NANOS_PER_SEC / denom;
        Duration::new((scaled / denom).try_into().ok()?, nanos as u32)
    };
    zero().checked_add(since_zero)
}

fn zero() -> Instant {
    cfg_select! {
        target_os = "none" => { Instant::__ORIGIN }
        _ => {
            // Real std's `Instant` does not come from the hook, so the two are matched once.
            static ZERO: crate::sync::OnceLock<Instant> = crate::sync::OnceLock::new();
            *ZERO.get_or_init(|| {
                let since_zero = Duration::from_nanos(freestd_hooks::time_mono().unwrap_or(0));
                let now = Instant::now();
                now.checked_sub(since_zero).unwrap_or(now)
            })
        }
    }
}
