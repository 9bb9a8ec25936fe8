//! `std::sync`'s types for machines with no operating system.
//!
//! They need no compare-and-swap, and are sound against interrupts and other cores. An interrupt
//! handler may use whatever does not wait. Where it would have to, it panics, since the code that it
//! interrupted could never finish.
#![no_std]

extern crate alloc;

#[macro_use]
mod lock;
mod barrier;
mod condvar;
mod lazy_lock;
pub mod mpsc;
mod mutex;
mod once;
mod once_lock;
mod poison;
mod raw_rw_lock;
mod rw_lock;

pub use barrier::{Barrier, BarrierWaitResult};
pub use condvar::{Condvar, WaitTimeoutResult};
pub use lazy_lock::LazyLock;
pub use mutex::{Mutex, MutexGuard};
#[expect(deprecated, reason = "std has the name")]
pub use once::ONCE_INIT;
pub use once::{Once, OnceState};
pub use once_lock::OnceLock;
pub use poison::{LockResult, PoisonError, TryLockError, TryLockResult};
pub use rw_lock::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use core::{fmt, time::Duration};

use freestd_sched::Deadline;

fn deadline_after(timeout: Duration) -> Deadline {
    Deadline::after(freestd_time::saturating_nanos(timeout))
}

/// `Debug` for a cell that may be empty.
fn debug_cell<T: fmt::Debug>(f: &mut fmt::Formatter, name: &str, value: Option<&T>) -> fmt::Result {
    match value {
        Some(value) => f.debug_tuple(name).field(value).finish(),
        None => f.debug_tuple(name).field(&format_args!("<uninit>")).finish(),
    }
}
