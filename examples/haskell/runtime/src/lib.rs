//! The machine that runs programs compiled by freehs.
//!
//! ```no_run
//! use freehs_runtime::{Image, Limits, Machine, imports};
//!
//! let bytes = std::fs::read("hello.hsi")?;
//! let image = Image::new(&bytes)?;
//! let functions = image.link(imports::STANDARD)?;
//! let status = Machine::new(image, &functions, Limits::default()).run();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Firmware uses [`link!`] in place of [`Image::link`], so that it holds only the Rust functions
//! that its program imports.
//!
//! There is no `unsafe` here. A damaged image fails its checksum, and a forged one can at worst
//! panic or call the functions that it was given.

#![forbid(unsafe_code)]

mod bignum;
pub mod bytecode;
mod collect;
mod foreign;
mod heap;
pub mod image;
pub mod imports;
mod interpreter;
mod machine;
mod mvar;
mod numbers;
mod scheduler;
mod services;
mod stack;
mod unwind;
mod value;

pub use foreign::{Call, Cause, Error, Function, Import, Outcome, Reply};
pub use image::{Image, ImageError};
pub use machine::{Limits, Machine, Step};
#[doc(hidden)]
pub use numbers::int_operation;
pub use scheduler::Handle;

/// Reads a word that a sound image keeps in range. One shared failure is far smaller than the
/// message and location that `[]` would add at each use.
#[inline(always)]
fn at<T: Copy>(words: &[T], index: usize) -> T {
    match words.get(index) {
        Some(&word) => word,
        None => unsound(),
    }
}

#[inline(always)]
fn at_mut<T>(words: &mut [T], index: usize) -> &mut T {
    match words.get_mut(index) {
        Some(word) => word,
        None => unsound(),
    }
}

#[cold]
#[inline(never)]
fn unsound() -> ! {
    panic!("the Haskell image holds invalid code")
}
