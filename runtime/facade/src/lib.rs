//! Rust's standard library for machines with no operating system.
//!
//! ```toml
//! [dependencies]
//! std = { package = "freestd", version = "0.1", features = ["pico"] }
//! ```
//!
//! Whatever has a name in `std` has the same path here. What `std` has no name for is in the
//! modules [`arena`], [`mod@bench`], [`board`], [`bridge`], [`capability`], [`clock`], [`console`],
//! [`disk`], [`exception`], [`executor`], [`hooks`], [`rand`], [`sched`], [`mod@select`] and [`supervisor`], and in
//! `logger` with the feature `log`.
#![no_std]

// This crate is in the program's own dependency graph, so it holds what must agree with the
// program's other crates: the board, the allocator and other crates' traits. The rest comes from
// one of three places.
cfg_select! {
    not(target_os = "none") => {
        extern crate freestd_base as base;
        extern crate std as real;
        mod hosted;
        pub use hosted::*;
    }
    freestd_sysroot => {
        extern crate std as base;
        pub use base::*;
    }
    _ => {
        extern crate freestd_base as base;
        pub use base::*;

        /// Atomics, shared ownership and one-time initialisation.
        pub mod sync {
            pub use freestd_atomic::{Arc, Weak, atomic};

            pub use crate::base::sync::*;
        }
    }
}

#[cfg(feature = "allocator")]
mod allocator;
pub mod bench;
pub mod board;
pub mod bridge;
pub mod clock;
pub mod disk;
pub mod exception;
pub mod executor;
#[cfg(target_os = "none")]
mod handlers;
#[cfg(target_os = "none")]
mod heap;
#[cfg(feature = "log")]
pub mod logger;
pub mod sched;
pub mod select;
pub mod supervisor;

pub use base::console;
pub use freestd_atomic::{capability, require_lock_free};
pub use freestd_hooks as hooks;
use freestd_intrinsics as _;
#[cfg(feature = "c")]
pub use freestd_libc as c;
pub use freestd_macros::{bench, main};
pub use freestd_mem as arena;
pub use freestd_rand as rand;
