//! A given number of decimals, from the float's exact expansion.
//!
//! The integer part changes base limb by limb. The fraction gives four digits each time that it
//! is multiplied by 10,000, so the work grows with the digits that are asked for.

use crate::binary::{Binary, Width, convert};
use crate::layout::{Decimal, ExponentBuffer};
use crate::stack::{Buffer, Stack};
use crate::{Case, Text, digits, limbs};

#[inline(never)]
pub(crate) fn fixed<F: Width>(value: F, precision: usize, buffer: &mut Buffer<u8>) -> Text<'_> {
    convert(value, |binary| {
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
            digits::push_group(&mut text, fraction.next_group());
        }
        let text = digits::round(text.into_items(), len, || fraction.is_zero());
        let zeros = len - text.len();
        let keep = text.len() - integer_len + 1;
        Text { zeros, ..Text::of(digits::trim_start(text, keep)) }
    })
}

#[inline(never)]
pub(crate) fn exponential<'a, F: Width>(
    value: F,
    precision: usize,
    case: Case,
    buffer: &'a mut Buffer<u8>,
    exponent_buffer: &'a mut ExponentBuffer,
) -> Text<'a> {
    convert(value, |binary| {
        let [mut groups, mut limbs] = F::limb_buffers();
        // One zero takes a carry, and one makes room for the point.
        const SPARE: usize = 2;
        let mut text = Stack::new(buffer);
        text.push([b'0'; SPARE]);
        let mut fraction = split::<F>(binary, &mut text, groups.as_mut(), limbs.as_mut());
        let mut exponent = 0;
        // The first group may start with three zeros, and one digit more decides the rounding.
        while text.len() < SPARE + 3 + 1 + precision + 1
            && binary.mantissa != 0
            && !fraction.is_spent()
        {
            let group = fraction.next_group();
            exponent -= 4;
            if group != 0 || text.len() > SPARE {
                digits::push_group(&mut text, group);
            }
        }
        let text = text.into_items();
        let all = text.len();
        let len = all - digits::trim_start(text, 1).len() + 1 + precision;
        let text = digits::round(text, len, || fraction.is_zero());
        let Decimal { spaced, point } = Decimal::new(text, exponent + (all - len.min(all)) as i32);
        // A carry out of the first digit leaves one zero too many.
        let len = spaced.len().min(2 + precision);
        Decimal { spaced: &mut spaced[..len], point }.scientific(precision, case, exponent_buffer)
    })
}

/// Appends the integer part to `text` in whole groups, and returns the rest.
#[inline(always)]
fn split<'a, F: Width>(
    Binary { mantissa, exponent }: Binary,
    text: &mut Stack<'_, u8>,
    group_buffer: &mut Buffer<u16>,
    limb_buffer: &'a mut Buffer<u16>,
) -> Fraction<'a> {
    // Shift the mantissa so that the binary point falls between limbs.
    let mut limbs = Stack::new(limb_buffer);
    let mut carry = 0;
    for index in 0..=F::LIMBS {
        let limb = mantissa.unbounded_shr(16 * index as u32) as u16;
        carry += u32::from(limb) << (exponent & 15);
        limbs.push([carry as u16]);
        carry >>= 16;
    }
    let lowest = exponent >> 4;

    let mut groups = Stack::new(group_buffer);
    for place in (0..limbs.len() as i32 + lowest).rev() {
        let limb = if place >= lowest { limbs.pop() } else { None };
        limbs::shift_in(&mut groups, limb.unwrap_or(0));
    }
    for &group in groups.into_items().iter().rev() {
        digits::push_group(text, group);
    }
    Fraction { limbs, width: -lowest, decimals: -exponent }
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
    fn next_group(&mut self) -> u16 {
        self.decimals -= 4;
        let carry = limbs::scale_by_group(self.limbs.items());
        if self.limbs.len() as i32 == self.width {
            return carry;
        }
        if carry != 0 {
            self.limbs.push([carry]);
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
