//! `std::sync`'s types for machines with no operating system.
//!
//! They need no compare-and-swap, and are sound against interrupts and other cores. An initialiser
//! runs with interrupts as its caller had them. An interrupt handler never waits for one, since the
//! code that it interrupted could not finish: it panics instead.
#![no_std]

mod lazy_lock;
mod once;
mod once_lock;

pub use lazy_lock::LazyLock;
#[expect(deprecated, reason = "std has the name")]
pub use once::ONCE_INIT;
pub use once::{Once, OnceState};
pub use once_lock::OnceLock;

use core::fmt;

/// `Debug` for a cell that may be empty.
fn debug_cell<T: fmt::Debug>(f: &mut fmt::Formatter, name: &str, value: Option<&T>) -> fmt::Result {
    match value {
        Some(value) => f.debug_tuple(name).field(value).finish(),
        None => f.debug_tuple(name).field(&format_args!("<uninit>")).finish(),
    }
}
