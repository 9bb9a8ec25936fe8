//! Rust's formatting macros with std's output, in less flash and fewer instructions.
//!
//! ```
//! use core::fmt::Write;
//! use freestd_fmt::write;
//!
//! let (mut line, address) = (String::new(), 0xbeef_u32);
//! write!(line, "{:>6} at {address:08x}", "pump")?;
//! assert_eq!(line, "  pump at 0000beef");
//! # Ok::<(), core::fmt::Error>(())
//! ```
//!
//! A macro call compiles to a *job*: a template of the literal text, one word for each value, and
//! a constant table of conversions, one for each placeholder. A conversion is chosen from the
//! value's type and the placeholder's options, so a program links only those that it uses. A type
//! with no conversion here goes to its `core::fmt` implementation.
#![no_std]
#![cfg_attr(
    freestd_in_sysroot,
    allow(incomplete_features, internal_features),
    feature(
        allow_internal_unstable,
        formatting_options,
        freestd_direct,
        rustc_attrs,
        specialization
    )
)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod backwards;
mod convert;
mod job;
mod kind;
mod macros;
mod options;
mod out;
mod panic;
mod run;
mod slot;
#[cfg(feature = "alloc")]
mod string;

// The two ways to find a type's conversion. They have the same interface.
#[cfg_attr(freestd_in_sysroot, path = "sysroot/mod.rs")]
#[cfg_attr(not(freestd_in_sysroot), path = "stable.rs")]
mod dispatch;

pub use convert::write_decimal;
pub use dispatch::derive::Debug;
#[cfg(feature = "alloc")]
pub use string::to_string;

/// What the macros expand to. None of it is stable.
#[doc(hidden)]
pub mod __private {
    pub use core::fmt::{Debug, Display, Formatter, Result};
    pub use core::marker::Copy;

    pub use freestd_fmt_macros::compile;

    pub use crate::dispatch::exports::*;
    pub use crate::job::{Job, emit_arguments};
    pub use crate::kind::With;
    pub use crate::options::{Fixed, Given, Options, Plain, Spec, Unset, Written};
    pub use crate::out::Out;
    pub use crate::panic::{comparison_failed, comparison_failed_with};
    pub use crate::slot::{Pair, precision, width};
    #[cfg(feature = "alloc")]
    pub use crate::string::{format_arguments, format_job, must_use};
    pub use crate::{__borrow as borrow, __options as options};
}
