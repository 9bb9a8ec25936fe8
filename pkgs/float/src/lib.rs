//! Floats as text, exactly as Rust's std prints them, for cores with no divider and little flash.
//!
//! Each function converts a value in a buffer on the stack and lends the resulting [`Text`] to a
//! closure, which adds the sign and any padding. Nothing allocates, divides or panics, and a
//! program links only the widths and modes that it calls.
//!
//! | format | function |
//! |---|---|
//! | `{}` | [`display`] |
//! | `{:?}` | [`debug`] |
//! | `{:e}`, `{:E}` | [`exponential`] |
//! | `{:.N}`, `{:.N?}` | [`fixed`] |
//! | `{:.Ne}`, `{:.NE}` | [`fixed_exponential`] |
//!
//! ```
//! use core::fmt::Write;
//!
//! let mut line = String::new();
//! freestd_float::fixed(-21.456_f32, 2, |text| {
//!     assert_eq!(text.unsigned_len(), 5);
//!     line.write_str(text.sign(false))?;
//!     text.write(|piece| line.write_str(piece))
//! })?;
//! assert_eq!(line, "-21.46");
//! # Ok::<(), core::fmt::Error>(())
//! ```

#![cfg_attr(not(test), no_std)]

mod arithmetic;
mod binary;
mod digits;
mod exact;
mod layout;
mod powers;
mod quick;
mod shortest;
mod stack;
mod text;

pub use binary::Float;
pub use text::Text;

use core::mem::MaybeUninit;
use stack::uninit;

/// The letter before an exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Case {
    /// `1e3`
    Lower = b'e',
    /// `1E3`
    Upper = b'E',
}

/// `{}`: the fewest digits that read back as `value`, with no exponent.
#[inline]
pub fn display<F: Float, R>(value: F, then: impl FnOnce(&Text<'_>) -> R) -> R {
    then(&shortest::display(value, &mut MaybeUninit::uninit()))
}

/// `{:?}`: the fewest digits that read back as `value`, with a fraction or an exponent.
#[inline]
pub fn debug<F: Float, R>(value: F, then: impl FnOnce(&Text<'_>) -> R) -> R {
    then(&shortest::debug(value, &mut MaybeUninit::uninit(), &mut uninit()))
}

/// `{:e}`: the fewest digits that read back as `value`, with an exponent.
#[inline]
pub fn exponential<F: Float, R>(value: F, case: Case, then: impl FnOnce(&Text<'_>) -> R) -> R {
    then(&shortest::exponential(value, case, &mut MaybeUninit::uninit(), &mut uninit()))
}

/// `{:.N}`: `value` rounded to `precision` decimals, ties to even.
#[inline]
pub fn fixed<F: Float, R>(value: F, precision: u16, then: impl FnOnce(&Text<'_>) -> R) -> R {
    F::with_exact_buffer(precision, |buffer| then(&exact::fixed(value, precision.into(), buffer)))
}

/// `{:.Ne}`: `value` rounded to one digit and `precision` decimals, ties to even, with an exponent.
#[inline]
pub fn fixed_exponential<F: Float, R>(
    value: F,
    precision: u16,
    case: Case,
    then: impl FnOnce(&Text<'_>) -> R,
) -> R {
    F::with_exact_buffer(precision, |buffer| {
        then(&exact::exponential(
            value,
            precision.into(),
            case,
            buffer,
            &mut (MaybeUninit::uninit(), uninit()),
        ))
    })
}
