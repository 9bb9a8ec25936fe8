//! The compile-time half of `freestd-fmt`. Use the macros through that crate.
//!
//! This crate has no dependencies, because every sysroot build waits for it.
#![forbid(unsafe_code)]

mod arguments;
mod derive;
mod item;
mod job;
mod syntax;
mod template;
mod tokens;

use proc_macro::TokenStream;

/// Compiles a format string and its arguments, and hands the result to another macro.
///
/// `compile!($crate, NEWLINE, CALLBACK, (CONTEXT), (FORMAT_ARGS))` expands to
/// `$crate::CALLBACK!(job(EXPRESSION) CONTEXT)`. If there is nothing to convert, or the input is
/// beyond this parser, it expands to `$crate::CALLBACK!(core(FORMAT_ARGS) CONTEXT)`, which passes
/// the input to `core`: so rustc is the one judge of what is valid, and reports what is not.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: TokenStream) -> TokenStream {
    job::expand(input)
}

/// Implements `Debug`, with the output of the built-in derive.
#[proc_macro_derive(Debug)]
pub fn derive_debug(input: TokenStream) -> TokenStream {
    derive::expand(input)
}
