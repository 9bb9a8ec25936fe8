//! A placeholder's options, carried as a type so that they are constants in its conversion.

use core::fmt::Alignment;
#[cfg(not(freestd_in_sysroot))]
use core::fmt::{Display, Result};
use core::marker::PhantomData;

#[cfg(not(freestd_in_sysroot))]
use crate::out::Out;

/// Everything between a placeholder's `:` and its trait.
pub struct Spec {
    /// The fill character, repeated.
    pub(crate) fill_run: &'static [u8; FILL_RUN_LEN],
    pub(crate) width: Count,
    pub(crate) precision: Count,
    /// The length of the fill character in UTF-8.
    pub(crate) fill_len: u8,
    pub(crate) align: Option<Alignment>,
    /// `+`, `-`, or a space for neither.
    pub(crate) sign: u8,
    pub(crate) alternate: bool,
    pub(crate) zero: bool,
    /// `x` for `{:x?}`, `X` for `{:X?}`, or a space.
    pub(crate) debug_hex: u8,
}

/// Holds a whole number of characters of any length.
pub(crate) const FILL_RUN_LEN: usize = 12;

/// Encodes `fill` over and over.
pub(crate) const fn fill_run(fill: char) -> [u8; FILL_RUN_LEN] {
    let mut run = [0; FILL_RUN_LEN];
    let mut len = 0;
    while len < FILL_RUN_LEN {
        len += fill.encode_utf8(run.split_at_mut(len).1).len();
    }
    run
}

/// A width or a precision.
#[derive(Clone, Copy)]
pub enum Count {
    Unset,
    Fixed(u16),
    /// An argument gives it, and it is in the `Out`.
    Given,
}

impl Count {
    #[inline(always)]
    pub(crate) const fn is_set(self) -> bool {
        !matches!(self, Self::Unset)
    }

    #[inline(always)]
    pub(crate) fn get(self, given: u16) -> Option<u16> {
        match self {
            Self::Unset => None,
            Self::Fixed(count) => Some(count),
            Self::Given => Some(given),
        }
    }
}

/// A type that stands for a [`Count`].
pub trait CountType {
    const COUNT: Count;
}

/// No width, or no precision.
pub struct Unset;
/// A count in the format string.
pub struct Fixed<const COUNT: u16>;
/// A count from an argument.
pub struct Given;

impl CountType for Unset {
    const COUNT: Count = Count::Unset;
}
impl<const COUNT: u16> CountType for Fixed<COUNT> {
    const COUNT: Count = Count::Fixed(COUNT);
}
impl CountType for Given {
    const COUNT: Count = Count::Given;
}

/// A type that stands for a [`Spec`].
pub trait Options {
    /// The options.
    const SPEC: &'static Spec;

    /// The fill character, for a `Formatter`.
    #[cfg(freestd_in_sysroot)]
    const FILL: char;

    /// Formats `value` with these options. Stable Rust can only make a `Formatter` from a format
    /// string, so each placeholder that has options brings its own.
    #[cfg(not(freestd_in_sysroot))]
    fn through_core(out: &mut Out<'_>, value: &dyn crate::dispatch::Shown) -> Result {
        core::fmt::write(out, format_args!("{}", value as &dyn Display))
    }
}

/// Options as they are written, with a space for each character that is left out.
pub struct Written<
    const FILL: char,
    const ALIGN: char,
    const SIGN: char,
    const ALTERNATE: bool,
    const ZERO: bool,
    const DEBUG_HEX: char,
    Width,
    Precision,
>(PhantomData<(Width, Precision)>);

/// The options of `{}`.
pub type Plain = Written<' ', ' ', ' ', false, false, ' ', Unset, Unset>;

impl<
    const FILL: char,
    const ALIGN: char,
    const SIGN: char,
    const ALTERNATE: bool,
    const ZERO: bool,
    const DEBUG_HEX: char,
    Width: CountType,
    Precision: CountType,
> Options for Written<FILL, ALIGN, SIGN, ALTERNATE, ZERO, DEBUG_HEX, Width, Precision>
{
    #[cfg(freestd_in_sysroot)]
    const FILL: char = FILL;

    const SPEC: &'static Spec = &Spec {
        fill_run: &fill_run(FILL),
        fill_len: FILL.len_utf8() as u8,
        width: Width::COUNT,
        precision: Precision::COUNT,
        align: match ALIGN {
            '<' => Some(Alignment::Left),
            '^' => Some(Alignment::Center),
            '>' => Some(Alignment::Right),
            _ => None,
        },
        sign: SIGN as u8,
        alternate: ALTERNATE,
        zero: ZERO,
        debug_hex: DEBUG_HEX as u8,
    };
}
