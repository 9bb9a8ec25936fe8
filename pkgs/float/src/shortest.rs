//! The fewest digits that read back as the same float.
//!
//! The float is scaled by a power of ten until the interval that rounds to it is between 0.1 and 1
//! wide, as in Giulietti's Schubfach. If the interval holds an integer, that is the answer;
//! otherwise it is the nearest tenth. A short product settles almost every comparison, and the
//! full one settles those that come close.

use crate::binary::{Binary, Width, convert};
use crate::layout::{Decimal, ExponentBuffer};
use crate::powers::Power;
use crate::stack::{Stack, uninit};
use crate::{Case, Text, digits, limbs};
use core::mem::MaybeUninit;

/// A spare byte, four groups and a last digit.
type DigitBuffer = [MaybeUninit<u8>; 18];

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

/// One, in the fixed-point estimates.
const ONE: i32 = 1 << 16;
/// More than the error of any estimate.
const DOUBT: i32 = 32;

fn decimal<F: Width>(
    Binary { mantissa, exponent }: Binary,
    buffer: &mut DigitBuffer,
) -> Decimal<'_> {
    let mut text = Stack::new(buffer);
    text.push([b'0']);
    if mantissa == 0 {
        text.push([b'0']);
        return Decimal { spaced: text.into_items(), point: 1 };
    }

    // Below a power of two the floats lie twice as close.
    let lopsided = mantissa == 1 << F::FRACTION_BITS;
    let mut scale = decimal_scale(exponent, lopsided);
    let power = F::POWERS.get(-scale);
    let shift = (exponent + power.exponent) as u32;
    let mut product = [0; PRODUCT_LIMBS];
    let precision = F::LIMBS + 1;
    let gap = multiply(&power, precision, mantissa << shift, &mut product);
    let fraction = i32::from(product[precision - 1]);
    let above = (gap >> (17 - shift)) as i32;
    let below = above >> u32::from(lopsided);

    // The sign of a difference, given its estimate and a multiple of the gap between floats that
    // is an integer if the difference is zero.
    let sign = |estimate: i32, times: u32, plus: i32| {
        if estimate.abs() > DOUBT {
            estimate
        } else {
            offset_from_integer(&power, mantissa << shift, times, plus << shift)
        }
    };
    // The ends of the interval read back as this float if its mantissa is even.
    let odd = mantissa as i32 & 1;
    let (mut round_up, mut tenths) = (false, 0);
    if sign(fraction + above - ONE, 2, 1) >= odd {
        round_up = true;
    } else if sign(fraction - below, 2 << u32::from(lopsided), -1) > -odd {
        tenths = (fraction * 10 + DOUBT + ONE / 2) >> 16;
        if sign(fraction * 10 + ONE / 2 - tenths * ONE, 20, 0) < 0 {
            tenths -= 1;
        }
        if lopsided && tenths * ONE < (fraction - below) * 10 {
            tenths += 1;
        }
    }

    let integer = &mut product[precision..][..F::LIMBS];
    if round_up {
        for limb in integer.iter_mut() {
            *limb = limb.wrapping_add(1);
            if *limb != 0 {
                break;
            }
        }
    }
    let mut group_buffer = uninit::<_, 4>();
    let mut groups = Stack::new(&mut group_buffer);
    for &limb in integer.iter().rev() {
        limbs::shift_in(&mut groups, limb);
    }
    let mut groups = &*groups.into_items();
    while let (0, [0, rest @ ..]) = (tenths, groups) {
        groups = rest;
        scale += 4;
    }
    for &group in groups.iter().rev() {
        digits::push_group(&mut text, group);
    }
    text.push([b'0' + tenths as u8]);
    let mut decimal = Decimal::new(text.into_items(), scale - 1);
    while let [rest @ .., b'0'] = decimal.spaced {
        decimal.spaced = rest;
    }
    decimal
}

/// The least power of ten that exceeds the interval around a float with this exponent.
#[inline(always)]
fn decimal_scale(exponent: i32, lopsided: bool) -> i32 {
    // log10(2) and log10(3/4), times 2^20.
    ((exponent * 315_653 - if lopsided { 131_008 } else { 0 }) >> 20) + 1
}

const PRODUCT_LIMBS: usize = 14;

/// Sets the zeroed `product` to `factor` times the top `precision` limbs of `power`'s mantissa,
/// with that many limbs below the point. Returns the top 32 bits of the mantissa.
#[inline(never)]
fn multiply(
    power: &Power,
    precision: usize,
    factor: u64,
    product: &mut [u16; PRODUCT_LIMBS],
) -> u32 {
    let large = power.large.get(power.large.len().wrapping_sub(precision)..).unwrap_or_default();
    let mut mantissa = [0; PRODUCT_LIMBS];
    long_multiply(large, power.small.into(), &mut mantissa);
    let mantissa = mantissa.get(2..2 + precision).unwrap_or_default();
    long_multiply(mantissa, factor, product);
    match *mantissa {
        [.., low, high] => u32::from(high) << 16 | u32::from(low),
        _ => 0,
    }
}

#[inline(never)]
fn long_multiply(limbs: &[u16], mut factor: u64, mut product: &mut [u16]) {
    while factor != 0 && product.len() > limbs.len() {
        if factor as u16 != 0 {
            product[limbs.len()] = limbs::add_product(product, limbs, factor as u16);
        }
        product = &mut product[1..];
        factor >>= 16;
    }
}

/// The sign of the distance from the nearest integer to `(mantissa * times + plus) * power`.
#[cold]
#[inline(never)]
fn offset_from_integer(power: &Power, mantissa: u64, times: u32, plus: i32) -> i32 {
    let factor = (0..times).fold(i64::from(plus) as u64, |sum, _| sum.wrapping_add(mantissa));
    let mut product = [0; PRODUCT_LIMBS];
    multiply(power, power.large.len(), factor, &mut product);
    // Rounding errors stay within the four lowest limbs. No product comes that close to an
    // integer without being one.
    match product.get(4..power.large.len()).unwrap_or_default() {
        [rest @ .., top @ (0 | u16::MAX)] if rest.iter().all(|limb| limb == top) => 0,
        [.., 0x8000..=u16::MAX] => -1,
        _ => 1,
    }
}
