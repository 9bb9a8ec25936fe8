//! `std::thread` on freestd's scheduler. A hosted target has std's own, so there this is empty.
#![no_std]
#![cfg(target_os = "none")]

extern crate alloc;

mod current;
mod local;
mod running;
mod scope;
mod spawn;

use core::{num::NonZero, time::Duration};

pub use current::*;
pub use freestd_time::sleep;
pub use local::*;
pub use scope::*;
pub use spawn::*;

/// How many threads can run at once.
pub fn available_parallelism() -> freestd_io::Result<NonZero<usize>> {
    Ok(NonZero::new(freestd_sched::core_count()).unwrap_or(NonZero::<usize>::MIN))
}

/// Lets the other ready threads of the caller's priority run.
#[inline]
pub fn yield_now() {
    freestd_sched::yield_now();
}

/// Idles for at least `ms` milliseconds.
#[deprecated = "use `sleep`"]
#[track_caller]
pub fn sleep_ms(ms: u32) {
    sleep(Duration::from_millis(ms.into()));
}
