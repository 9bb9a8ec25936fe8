//! freecc's optimiser, register allocator, code generators and linker.
//!
//! An [`Optimizer`] wraps a back end, [`X86`] or [`ObjectWriter`], and the front end feeds it one
//! function at a time. [`link`] joins Thumb or bytecode objects into an [`executable`].
#![forbid(unsafe_code)]

mod analysis;
pub mod bytecode;
mod codegen;
mod edit;
mod link;
mod opt;
mod thumb;
mod x86;

pub use link::{ObjectWriter, executable, link};
pub use opt::{Optimizer, Options};
pub use x86::X86;
