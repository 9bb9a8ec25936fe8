//! `std::thread` for a program with one thread: it can sleep, park and keep locals, but not spawn.
//!
//! A hosted target has more threads than that, so there `thread_local!` does not compile: use std's.
#![no_std]

extern crate alloc;

mod current;
mod local;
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
    Ok(NonZero::<usize>::MIN)
}

/// Offers the processor to other threads, of which there are none.
pub fn yield_now() {
    core::hint::spin_loop();
}

/// Idles for at least `ms` milliseconds.
#[deprecated = "use `sleep`"]
#[track_caller]
pub fn sleep_ms(ms: u32) {
    sleep(Duration::from_millis(ms.into()));
}
