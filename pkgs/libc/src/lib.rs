//! The system layer of picolibc and newlib: descriptors, files, clocks, the heap and threads.
//!
//! This half has the logic, and knows neither library. The half in `c/` is compiled against the
//! library's own headers, and turns its constants and structs into those of `c/system.h`. A call
//! that fails returns Linux's error number, negated.
#![no_std]
#![cfg(all(freestd_sysroot, target_arch = "arm"))]

extern crate std;

mod call;
mod descriptors;
mod heap;
mod locks;
mod objects;
mod paths;
mod process;
mod spares;
mod thread_state;
mod time;

pub use process::{Started, start};
pub use spares::release_spares;
