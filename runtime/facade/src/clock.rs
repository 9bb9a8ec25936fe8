//! The date, and [`Instant`] as `fugit` ticks.
//!
//! `Duration` needs nothing from here: `fugit` has `From` and `TryFrom` for it.

pub use fugit;
use fugit::kind::Monotonic;

pub use crate::base::clock::*;
use crate::time::{Duration, Instant};

/// Ticks of `NOM / DENOM` seconds since the monotonic clock read zero.
pub type Ticks<const NOM: u64, const DENOM: u64> = fugit::Instant<u64, NOM, DENOM, Monotonic>;

/// `instant` in ticks, or `None` if it is before the clock's zero or too far after it.
#[must_use]
pub fn to_ticks<const NOM: u64, const DENOM: u64>(instant: Instant) -> Option<Ticks<NOM, DENOM>> {
    let since_zero = instant.checked_duration_since(zero())?;
    let ticks = fugit::Duration::<u64, NOM, DENOM>::try_from(since_zero).ok()?;
    Some(Ticks::from_ticks(ticks.as_ticks()))
}

/// The instant that `ticks` stands for, or `None` if no `Instant` is that late.
#[must_use]
pub fn from_ticks<const NOM: u64, const DENOM: u64>(ticks: Ticks<NOM, DENOM>) -> Option<Instant> {
    zero().checked_add(Duration::from(ticks.duration_since_epoch()))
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
