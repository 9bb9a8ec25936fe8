//! The digits of unsigned integers, with no division and no multiplication wider than 32 bits:
//! Cortex-M0 has neither.
//!
//! Each unsafe function here needs room in `text` for the digits.

use crate::backwards::Backwards;

/// An unsigned integer of a width that has its own routines.
pub(super) trait Magnitude: Copy {
    unsafe fn decimal(self, text: Backwards<'_>) -> Backwards<'_>;

    /// In the radix `1 << BITS`.
    unsafe fn power_of_two<'a, const BITS: u32>(
        self,
        text: Backwards<'a>,
        digits: &Alphabet,
    ) -> Backwards<'a>;
}

/// The ASCII for each digit.
pub(super) type Alphabet = [u8; 16];

macro_rules! magnitudes {
    ($($type:ty: $decimal:expr),*) => {$(
        impl Magnitude for $type {
            #[inline(always)]
            unsafe fn decimal(self, text: Backwards<'_>) -> Backwards<'_> {
                // SAFETY: the caller's promise.
                unsafe { $decimal(text, self) }
            }

            unsafe fn power_of_two<'a, const BITS: u32>(
                mut self,
                mut text: Backwards<'a>,
                digits: &Alphabet,
            ) -> Backwards<'a> {
                loop {
                    // SAFETY: the caller's promise.
                    text = unsafe { text.byte(digits[self as usize & ((1 << BITS) - 1)]) };
                    self >>= BITS;
                    if self == 0 {
                        return text;
                    }
                }
            }
        }
    )*};
}

magnitudes!(u32: decimal, u64: wide_decimal::<u64, 4>, u128: wide_decimal::<u128, 8>);

/// Large numbers are split into groups of four digits.
const GROUP: u32 = 10_000;
const GROUP_LEN: usize = 4;
/// 2^29 / `GROUP`, rounded down, so that a quotient made with it is never too large.
const GROUP_RECIPROCAL: u32 = 53_687;

/// Prepends the last digit of `value`, which is below 163,840, and gives the rest.
#[inline(always)]
unsafe fn last_digit(text: Backwards<'_>, value: u32) -> (Backwards<'_>, u32) {
    let rest = ((value >> 1) * 52_429) >> 18;
    // SAFETY: the caller's promise.
    (unsafe { text.byte(b'0' + (value - rest * 10) as u8) }, rest)
}

/// Prepends the last four digits of `value`, which is below 163,840, and gives the rest.
#[inline(always)]
unsafe fn last_group(mut text: Backwards<'_>, mut value: u32) -> (Backwards<'_>, u32) {
    for _ in 0..GROUP_LEN {
        // SAFETY: the caller's promise.
        (text, value) = unsafe { last_digit(text, value) };
    }
    (text, value)
}

#[inline(never)]
unsafe fn decimal(mut text: Backwards<'_>, mut value: u32) -> Backwards<'_> {
    while value >> 17 != 0 {
        // The estimate is at most 8 too small. The excess comes back from `last_group`.
        let groups = ((value >> 16) * GROUP_RECIPROCAL) >> 13;
        // SAFETY: the caller's promise.
        (text, value) = unsafe { last_group(text, value - groups * GROUP) };
        value += groups;
    }
    loop {
        // SAFETY: the caller's promise.
        (text, value) = unsafe { last_digit(text, value) };
        if value == 0 {
            return text;
        }
    }
}

/// Takes groups off by long division in base 65,536, until the rest fits in a `u32`.
#[inline(never)]
unsafe fn wide_decimal<W: Into<u128>, const LIMBS: usize>(
    mut text: Backwards<'_>,
    value: W,
) -> Backwards<'_> {
    let value = value.into();
    let mut limbs: &mut [u16] = &mut core::array::from_fn::<_, LIMBS, _>(|index| {
        (value >> (16 * (LIMBS - 1 - index))) as u16
    });
    loop {
        match limbs {
            // SAFETY: the caller's promise.
            [high, low] => {
                return unsafe { decimal(text, u32::from(*high) << 16 | u32::from(*low)) };
            }
            [0, rest @ ..] => limbs = rest,
            // SAFETY: the caller's promise. More digits follow, so any zeros are among them.
            _ => (text, _) = unsafe { last_group(text, divide_by_group(limbs)) },
        }
    }
}

/// Divides in place, and gives the remainder.
#[inline(always)]
fn divide_by_group(limbs: &mut [u16]) -> u32 {
    let mut remainder = 0;
    for limb in limbs {
        remainder = remainder << 16 | u32::from(*limb);
        let mut quotient = ((remainder >> 13) * GROUP_RECIPROCAL) >> 16;
        remainder -= quotient * GROUP;
        // The estimate is at most 1 too small.
        if remainder >= GROUP {
            remainder -= GROUP;
            quotient += 1;
        }
        *limb = quotient as u16;
    }
    remainder
}
