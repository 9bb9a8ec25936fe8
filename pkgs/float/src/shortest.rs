//! The fewest digits that read back as the same float.
//!
//! The float is scaled by a power of ten until the interval that rounds to it is between 0.1 and 1
//! wide, as in Giulietti's Schubfach. If the interval holds an integer, that is the answer;
//! otherwise it is the nearest tenth. A short product settles almost every comparison, and the
//! full one settles those that come close.

use crate::binary::{Binary, Width, convert};
use crate::layout::{Decimal, ExponentBuffer};
use crate::powers::{Mantissa, Power};
use crate::{Case, Text, arithmetic, digits};
use core::mem::MaybeUninit;

/// Groups of four bytes, aligned so that each is one store: spare zeros, 16 digits, and the tenths.
#[repr(align(4))]
pub(crate) struct Groups([[u8; 4]; 6]);

pub(crate) type DigitBuffer = MaybeUninit<Groups>;

#[inline(never)]
pub(crate) fn display<F: Width>(value: F, buffer: &mut DigitBuffer) -> Text<'_> {
    convert(value, |binary| decimal::<F>(binary, buffer).positional(b""))
}

#[inline(never)]
pub(crate) fn debug<'a, F: Width>(
    value: F,
    buffer: &'a mut DigitBuffer,
    exponent_buffer: &'a mut ExponentBuffer,
) -> Text<'a> {
    convert(value, |binary| match decimal::<F>(binary, buffer) {
        decimal @ Decimal { point: -3..=16, .. } => decimal.positional(b".0"),
        decimal => decimal.scientific(0, Case::Lower, exponent_buffer),
    })
}

#[inline(never)]
pub(crate) fn exponential<'a, F: Width>(
    value: F,
    case: Case,
    buffer: &'a mut DigitBuffer,
    exponent_buffer: &'a mut ExponentBuffer,
) -> Text<'a> {
    convert(value, |binary| decimal::<F>(binary, buffer).scientific(0, case, exponent_buffer))
}

/// The value rounded to at most `count` digits, where its shortest form tells what that is.
///
/// If a tie lay between the value and longer digits, it would be shorter or closer than they are.
#[inline(always)]
pub(crate) fn rounded<F: Width>(
    binary: Binary,
    count: usize,
    buffer: &mut DigitBuffer,
) -> Option<Decimal<'_>> {
    let decimal = decimal::<F>(binary, buffer);
    let tells = match decimal.spaced.get(1 + count..) {
        Some([b'5']) => false,
        Some([_, ..]) => true,
        _ => count <= F::DIGITS && binary.mantissa >> F::FRACTION_BITS != 0,
    };
    tells.then(|| decimal.round(count, || true))
}

/// One, in the fixed-point estimates.
const ONE: i32 = 1 << 16;
/// More than the error of any estimate.
const DOUBT: i32 = 32;
/// Bits that products have below the point, beyond whole words. They let the mantissa be shifted
/// left, never right.
const EXTRA_BITS: i32 = 3;

fn decimal<F: Width>(binary: Binary, buffer: &mut DigitBuffer) -> Decimal<'_> {
    const ZEROS: [u8; 4] = [b'0'; 4];
    let (integer, tenths, scale) =
        if binary.mantissa == 0 { (0, 0, 1) } else { choose::<F>(binary) };
    let last = [b'0' + tenths as u8; 4];
    let (groups, start) = if F::IS_WIDE {
        let (high, low) = arithmetic::divide_by_hundred_million(integer);
        let ([a, b], [c, d]) = (digits::of_two_groups(high), digits::of_two_groups(low));
        ([ZEROS, a, b, c, d, last], 3)
    } else {
        let [c, d] = digits::of_two_groups(integer as u32);
        ([ZEROS, ZEROS, ZEROS, c, d, last], 11)
    };
    let text = buffer.write(Groups(groups)).0.as_flattened_mut();
    let text = text.get_mut(start..21).unwrap_or_default();
    let mut decimal = Decimal::new(text, scale - 1);
    while decimal.spaced.len() > 2
        && let [rest @ .., b'0'] = decimal.spaced
    {
        decimal.spaced = rest;
    }
    decimal
}

/// The shortest decimal, as `(integer + tenths / 10) * 10^scale`.
#[inline(always)]
fn choose<F: Width>(Binary { mantissa, exponent }: Binary) -> (u64, i32, i32) {
    // Below a power of two the floats lie twice as close.
    let lopsided = mantissa == 1 << F::FRACTION_BITS;
    let scale = decimal_scale(exponent, lopsided);
    let power = F::POWERS.get(-scale);
    // From 0 to 5.
    let shift = (exponent + power.exponent + EXTRA_BITS) as u32;
    let shifted = arithmetic::shift_left_a_little(mantissa, shift);
    let (integer, fraction, top) = estimate::<F>(power, shifted);
    // The distances to the ends of the interval, which belong to it if the mantissa is even.
    let above = (top >> (17 + EXTRA_BITS as u32 - shift)) as i32;
    let below = above >> u32::from(lopsided);
    let odd = mantissa as i32 & 1;

    // The sign of a difference. If that is zero, then `mantissa * times + plus` scales to an integer.
    let sign = |estimate: i32, times: u32, plus: i32| {
        if estimate.abs() > DOUBT {
            return estimate;
        }
        side_of_integer(power.large, power.small, shifted, times, plus << shift)
    };
    if sign(fraction + above - ONE, 2, 1) >= odd {
        return (integer + 1, 0, scale);
    }
    if sign(fraction - below, 2 << u32::from(lopsided), -1) <= -odd {
        return (integer, 0, scale);
    }
    // std rounds a tie between two shortest decimals up.
    let mut tenths = (fraction * 10 + ONE / 2 + DOUBT) / ONE;
    if sign(fraction * 10 + ONE / 2 - tenths * ONE, 20, 0) < 0 {
        tenths -= 1;
    }
    if lopsided && tenths * ONE < (fraction - below) * 10 {
        tenths += 1;
    }
    (integer, tenths, scale)
}

/// The least power of ten that exceeds the interval around a float with this exponent.
#[inline(always)]
fn decimal_scale(exponent: i32, lopsided: bool) -> i32 {
    // log10(2) and log10(3/4), times 2^20.
    ((exponent * 315_653 - if lopsided { 131_008 } else { 0 }) >> 20) + 1
}

/// The scaled float as an integer and a fraction of [`ONE`], and the top word of `power`'s mantissa.
/// The fraction is less than two units too small.
#[inline(always)]
fn estimate<F: Width>(power: Power, factor: u64) -> (u64, i32, u32) {
    use arithmetic::{halves, multiply, rough_high_word};

    let &[_, low, middle, high] = power.large;
    let (carry, lowest) = if F::IS_WIDE {
        halves(multiply(middle, power.small) + rough_high_word(low, power.small))
    } else {
        (rough_high_word(middle, power.small) as u32, 0)
    };
    let (high, middle) = halves(multiply(high, power.small) + u64::from(carry));

    let (factor_high, factor_low) = halves(factor);
    // In units of 2^-32.
    let mut sum = multiply(factor_low, high) + rough_high_word(factor_low, middle);
    let mut whole = 0;
    if F::IS_WIDE {
        whole = multiply(factor_high, high) + (sum >> 32);
        sum = (sum & 0xffff_ffff)
            + multiply(factor_high, middle)
            + rough_high_word(factor_high, lowest);
    }
    whole += sum >> 32;
    let fraction = (whole as u32) << (32 - EXTRA_BITS) | sum as u32 >> EXTRA_BITS;
    (whole >> EXTRA_BITS, (fraction >> 16) as i32, high)
}

/// Whether `(factor * times + plus) * large * small` is just below an integer, on one, or above.
#[cold]
#[inline(never)]
fn side_of_integer(large: &Mantissa, small: u32, factor: u64, times: u32, plus: i32) -> i32 {
    use arithmetic::{add_product, halves, multiply};

    let (high, low) = halves(factor);
    let (carry, low) = halves(multiply(low, times).wrapping_add_signed(plus.into()));
    let mut product = [0; 4];
    let top = add_product(&mut product, large, small);
    let mantissa = [product[1], product[2], product[3], top];
    let mut fraction = [0; 4];
    add_product(&mut fraction, &mantissa, low);
    add_product(&mut fraction[1..], &mantissa, (high * times).wrapping_add(carry));
    // The error is below 2^-64. The tests try every float that comes anywhere near that close to an
    // integer without being one.
    match fraction {
        [.., 0, 0] | [.., u32::MAX, u32::MAX] => 0,
        [.., top] => top as i32 | 1,
    }
}
