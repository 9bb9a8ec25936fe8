//! freecc's optimiser, register allocator, code generators and linker.
//!
//! An [`Optimizer`] wraps a back end, [`X86`] or another, and the front end feeds it one function at
//! a time.
#![forbid(unsafe_code)]

mod analysis;
mod codegen;
mod edit;
mod opt;
mod x86;

pub use opt::{Optimizer, Options};
pub use x86::X86;
