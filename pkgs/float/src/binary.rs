//! The two IEEE 754 widths, and a float taken apart.

use crate::Text;
use crate::powers::Powers;
use crate::stack::{Buffer, uninit};
use core::mem::MaybeUninit;

/// `f32` or `f64`.
#[expect(private_bounds, reason = "sealed")]
pub trait Float: Width {}

impl Float for f32 {}
impl Float for f64 {}

pub(crate) trait Width: Copy {
    /// Stored bits of the mantissa.
    const FRACTION_BITS: u32;
    const EXPONENT_BITS: u32;
    /// The mantissa takes two words.
    const IS_WIDE: bool = Self::FRACTION_BITS >= 32;
    /// Any decimal of this many digits survives a trip through a normal float.
    const DIGITS: usize = (Self::FRACTION_BITS * 3 / 10) as usize;
    const POWERS: Powers;

    fn bits(self) -> u64;

    /// Room for the limbs of any integer part in base 10,000, and of any fraction in base 65,536.
    fn limb_buffers() -> [impl AsMut<Buffer<u16>>; 2];

    /// Lends room for the exact digits of any value up to `precision` decimals.
    fn with_exact_buffer<R>(precision: u16, then: impl FnOnce(&mut Buffer<u8>) -> R) -> R;
}

/// Beyond a number's own digits: spare leading zeros, the point, and the rest of a group of four.
const SLACK: usize = 12;

impl Width for f32 {
    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BITS: u32 = 8;
    const POWERS: Powers = Powers::F32;

    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bits().into()
    }

    #[inline(always)]
    fn limb_buffers() -> [impl AsMut<Buffer<u16>>; 2] {
        [[MaybeUninit::uninit(); 10]; 2]
    }

    #[inline(always)]
    fn with_exact_buffer<R>(_: u16, then: impl FnOnce(&mut Buffer<u8>) -> R) -> R {
        then(&mut uninit::<_, { 149 + SLACK }>())
    }
}

impl Width for f64 {
    const FRACTION_BITS: u32 = 52;
    const EXPONENT_BITS: u32 = 11;
    const POWERS: Powers = Powers::F64;

    #[inline(always)]
    fn bits(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn limb_buffers() -> [impl AsMut<Buffer<u16>>; 2] {
        [[MaybeUninit::uninit(); 78]; 2]
    }

    #[inline(always)]
    fn with_exact_buffer<R>(precision: u16, then: impl FnOnce(&mut Buffer<u8>) -> R) -> R {
        /// A frame of its own, so that only a very long fraction costs this much stack.
        #[inline(never)]
        fn with_longest<R>(then: impl FnOnce(&mut Buffer<u8>) -> R) -> R {
            then(&mut uninit::<_, { 1074 + SLACK }>())
        }
        // An integer has up to 309 digits, and a number with a fraction up to 16 before the point.
        if precision <= 309 - 16 {
            then(&mut uninit::<_, { 309 + SLACK }>())
        } else {
            with_longest(then)
        }
    }
}

/// A finite magnitude: `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Binary {
    pub(crate) mantissa: u64,
    pub(crate) exponent: i32,
}

/// Gives `value`'s sign to its magnitude's text, which `finite` makes unless it is NaN or infinite.
#[inline(always)]
pub(crate) fn convert<'a, F: Width>(value: F, finite: impl FnOnce(Binary) -> Text<'a>) -> Text<'a> {
    let all_ones = (1 << F::EXPONENT_BITS) - 1;
    let fraction = value.bits() & ((1 << F::FRACTION_BITS) - 1);
    let top = (value.bits() >> F::FRACTION_BITS) as i32;
    let negative = Some(top > all_ones);
    let (mantissa, biased) = match top & all_ones {
        0 => (fraction, 1),
        biased if biased != all_ones => (fraction | 1 << F::FRACTION_BITS, biased),
        _ if fraction == 0 => return Text { negative, ..Text::of(b"inf") },
        _ => return Text::of(b"NaN"),
    };
    let exponent = biased - all_ones / 2 - F::FRACTION_BITS as i32;
    Text { negative, ..finite(Binary { mantissa, exponent }) }
}
