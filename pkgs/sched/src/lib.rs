//! The scheduler, and the two ways to block on it: [`WaitQueue`] and [`RawMutex`].
//!
//! All of its state is behind one critical section, [`locked`], which is held for a bounded number
//! of steps. Until a thread is spawned, waiting only idles the core, and a program that spawns none
//! links none of the rest. On a hosted target the same types park the operating system's threads.
#![no_std]

extern crate alloc;
#[cfg(not(target_os = "none"))]
extern crate std;

#[cfg_attr(target_os = "none", path = "bare/mod.rs")]
#[cfg_attr(not(target_os = "none"), path = "hosted.rs")]
mod backend;
mod lock;
mod mutex;
mod ring;
mod task;
mod wait;

pub use backend::api::*;
pub use lock::{Locked, Slot, locked};
pub use mutex::RawMutex;
pub use task::Priority;
pub use wait::{Deadline, WaitQueue, sleep};
