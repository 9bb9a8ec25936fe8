//! Setting the date, and reading it where it may be unknown.
//!
//! On a hosted target these take and give the `SystemTime` of Rust's own `std`.

#[cfg(not(target_os = "none"))]
use std::time::{SystemTime, UNIX_EPOCH};

#[cfg(target_os = "none")]
use crate::SystemTime;

/// The date and time, or `None` while neither [`set_wall`] nor the board has supplied it.
#[must_use]
pub fn wall() -> Option<SystemTime> {
    let now = crate::wall::get()?;
    cfg_select! {
        target_os = "none" => { Some(now) }
        _ => {
            match now.duration_since(crate::UNIX_EPOCH) {
                Ok(after) => UNIX_EPOCH.checked_add(after),
                Err(before) => UNIX_EPOCH.checked_sub(before.duration()),
            }
        }
    }
}

/// Sets the date and time. It moves on with the monotonic clock, and wins over the board's.
///
/// It changes no hardware clock, nor an operating system's.
pub fn set_wall(time: SystemTime) {
    #[cfg(not(target_os = "none"))]
    let time = match time.duration_since(UNIX_EPOCH) {
        Ok(after) => crate::UNIX_EPOCH + after,
        Err(before) => crate::UNIX_EPOCH - before.duration(),
    };
    crate::wall::set(time);
}
