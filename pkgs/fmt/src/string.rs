//! Formatting into a new `String`.

use alloc::string::String;
use core::fmt::{Arguments, Display, Result};

use crate::job::Job;
use crate::kind::With;
use crate::options::Plain;
use crate::slot::Slots;

/// The text of `value`, as `ToString` gives it.
pub fn to_string<T: Display>(value: &T) -> String {
    let mut text = String::new();
    // SAFETY: the templates for one slot and no text.
    let job = unsafe { Job::<_, 1, 0>::new(&[1, 0], &[0, 0, 1], With::<Plain>::display(value)) };
    check(job.write_to(&mut text));
    text
}

/// The body of `format!`.
pub fn format_job<S: Slots, const N: usize, const TEXT_LEN: usize>(
    job: &Job<S, N, TEXT_LEN>,
) -> String {
    let mut text = short_line();
    check(job.write_to(&mut text));
    text
}

/// The body of a `format!` that `core` compiled.
#[inline(always)]
pub fn format_arguments(arguments: Arguments<'_>) -> String {
    match arguments.as_str() {
        Some(text) => text.into(),
        None => alloc::fmt::format(arguments),
    }
}

/// Warns if the result of `format!` is dropped.
#[must_use]
#[inline(always)]
pub fn must_use(text: String) -> String {
    text
}

/// A string with room for a short line, which then needs no second allocation.
#[inline(never)]
fn short_line() -> String {
    String::with_capacity(32)
}

#[inline(never)]
fn check(result: Result) {
    assert!(
        result.is_ok(),
        "a formatting trait implementation returned an error when the underlying stream did not: Error"
    );
}
