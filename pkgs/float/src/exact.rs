//! A given number of decimals, from the float's exact expansion.
//!
//! The integer part changes base limb by limb. The fraction gives four digits each time that it
//! is multiplied by 10,000, so the work grows with the digits that are asked for. Long numbers
//! are 16-bit limbs, least significant first, so that every product fits a word.

use crate::arithmetic::{GROUP, divide_by_group};
use crate::binary::{Binary, Width, convert};
use crate::layout::{Decimal, ExponentBuffer};
use crate::shortest::{self, DigitBuffer};
use crate::stack::{Buffer, Stack};
use crate::{Case, Text, digits, quick};

#[inline(never)]
pub(crate) fn fixed<F: Width>(value: F, precision: usize, buffer: &mut Buffer<u8>) -> Text<'_> {
    convert(value, |binary| match quick::fixed::<F>(binary, precision, buffer) {
        Ok(text) => Text::of(text),
        Err(buffer) => expand::<F>(binary, precision, buffer),
    })
}

#[inline(always)]
fn expand<F: Width>(binary: Binary, precision: usize, buffer: &mut Buffer<u8>) -> Text<'_> {
    let [mut groups, mut limbs] = F::limb_buffers();
    let mut text = Stack::new(buffer);
    text.push([b'0']);
    let mut fraction = split::<F>(binary, &mut text, groups.as_mut(), limbs.as_mut());
    let integer_len = text.len();
    if precision > 0 {
        text.push([b'.']);
    }
    let len = text.len() + precision;
    while text.len() <= len && !fraction.is_spent() {
        text.push(digits::of_group(fraction.next_group()));
    }
    let text = digits::round(text.into_items(), len, || fraction.is_zero());
    let zeros = len - text.len();
    let keep = text.len() - integer_len + 1;
    Text { zeros, ..Text::of(digits::trim_start(text, keep)) }
}

#[inline(never)]
pub(crate) fn exponential<'a, F: Width>(
    value: F,
    precision: usize,
    case: Case,
    buffer: &'a mut Buffer<u8>,
    (digit_buffer, exponent_buffer): &'a mut (DigitBuffer, ExponentBuffer),
) -> Text<'a> {
    convert(value, |binary| {
        let count = 1 + precision;
        // Expanding an `f64` of extreme size takes up to sixty times as long as its shortest form.
        let decimal = if F::IS_WIDE
            && let Some(decimal) = shortest::rounded::<F>(binary, count, digit_buffer)
        {
            decimal
        } else {
            significant::<F>(binary, count, buffer)
        };
        decimal.scientific(precision, case, exponent_buffer)
    })
}

/// The value rounded to at most `count` digits.
#[inline(always)]
fn significant<F: Width>(binary: Binary, count: usize, buffer: &mut Buffer<u8>) -> Decimal<'_> {
    // A spare byte, and the only digit of zero.
    const START: [u8; 2] = *b"00";
    let [mut groups, mut limbs] = F::limb_buffers();
    let mut text = Stack::new(buffer);
    text.push(START);
    let mut fraction = split::<F>(binary, &mut text, groups.as_mut(), limbs.as_mut());
    let mut exponent = 0;
    // The first group may start with three zeros, and one digit more decides the rounding.
    while text.len() <= START.len() + 3 + count && binary.mantissa != 0 && !fraction.is_spent() {
        let group = fraction.next_group();
        exponent -= 4;
        if group != 0 || text.len() > START.len() {
            text.push(digits::of_group(group));
        }
    }
    Decimal::new(text.into_items(), exponent).round(count, || fraction.is_zero())
}

/// Appends the integer part to `text` in whole groups, and returns the rest.
#[inline(always)]
fn split<'a, F: Width>(
    Binary { mut mantissa, exponent }: Binary,
    text: &mut Stack<'_, u8>,
    group_buffer: &mut Buffer<u16>,
    limb_buffer: &'a mut Buffer<u16>,
) -> Fraction<'a> {
    // Shift the mantissa so that the binary point falls between limbs.
    let mut limbs = Stack::new(limb_buffer);
    let mut carry = 0;
    for _ in 0..(F::FRACTION_BITS + 16).div_ceil(16) {
        carry += u32::from(mantissa as u16) << (exponent & 15);
        mantissa >>= 16;
        limbs.push([carry as u16]);
        carry >>= 16;
    }
    let lowest = exponent >> 4;

    let mut groups = Stack::new(group_buffer);
    for place in (0..limbs.len() as i32 + lowest).rev() {
        let limb = if place >= lowest { limbs.pop() } else { None };
        shift_in(&mut groups, limb.unwrap_or(0));
    }
    for &group in groups.into_items().iter().rev() {
        text.push(digits::of_group(group.into()));
    }
    Fraction { limbs, width: -lowest, decimals: -exponent }
}

/// Appends a binary limb to a decimal number: `groups = groups * 2^16 + limb`.
#[inline(never)]
fn shift_in(groups: &mut Stack<'_, u16>, limb: u16) {
    let mut carry = u32::from(limb);
    for group in groups.items() {
        let (quotient, remainder) = divide_by_group(u32::from(*group) << 16 | carry);
        (carry, *group) = (quotient, remainder as u16);
    }
    while carry != 0 {
        let (quotient, remainder) = divide_by_group(carry);
        groups.push([remainder as u16]);
        carry = quotient;
    }
}

/// A binary fraction.
struct Fraction<'a> {
    /// The lowest limbs. Any others are zero.
    limbs: Stack<'a, u16>,
    /// The number of limbs below the point.
    width: i32,
    /// Only zeros follow this many decimals.
    decimals: i32,
}

impl Fraction<'_> {
    /// Removes the next four decimals.
    #[inline(always)]
    fn next_group(&mut self) -> u32 {
        self.decimals -= 4;
        let mut carry = 0;
        for limb in self.limbs.items() {
            carry += u32::from(*limb) * GROUP;
            *limb = carry as u16;
            carry >>= 16;
        }
        if self.limbs.len() as i32 == self.width {
            return carry;
        }
        if carry != 0 {
            self.limbs.push([carry as u16]);
        }
        0
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.decimals <= 0
    }

    #[inline(always)]
    fn is_zero(&mut self) -> bool {
        self.limbs.items().iter().all(|&limb| limb == 0)
    }
}
