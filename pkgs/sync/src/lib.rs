//! `std::sync`'s types for machines with no operating system.
//!
//! They need no compare-and-swap, and are sound against interrupts and other cores. An initialiser
//! runs with interrupts as its caller had them. An interrupt handler never waits for one, since the
//! code that it interrupted could not finish: it panics instead.
//!
//! The locks are for one thread and its interrupt handlers: taking one that is held is a panic.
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
mod rw_lock;
#[doc(hidden)]
pub mod wait;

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

use core::fmt;

/// `Debug` for a cell that may be empty.
fn debug_cell<T: fmt::Debug>(f: &mut fmt::Formatter, name: &str, value: Option<&T>) -> fmt::Result {
    match value {
        Some(value) => f.debug_tuple(name).field(value).finish(),
        None => f.debug_tuple(name).field(&format_args!("<uninit>")).finish(),
    }
}
