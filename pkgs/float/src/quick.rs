//! A few decimals of a number of everyday size, worked out in registers.

use crate::arithmetic::{GROUP, divide_by_group, halves};
use crate::binary::{Binary, Width};
use crate::digits;
use crate::stack::{Buffer, Stack};

/// Ten times the fraction must fit a word.
const FRACTION_BITS: u32 = 28;
const ONE: u32 = 1 << FRACTION_BITS;
/// The integer part must fit two groups.
const INTEGER_BITS: i32 = 26;

/// Half of the last decimal's unit, by precision. More decimals would leave too many in doubt.
static HALVES: [u32; 8] = {
    let mut table = [ONE / 2; _];
    let mut precision = 1;
    while precision < table.len() {
        table[precision] = table[precision - 1] / 10;
        precision += 1;
    }
    table
};

/// Gives the buffer back if the number is too long, or too close to a tie.
#[inline(always)]
pub(crate) fn fixed<F: Width>(
    Binary { mantissa, exponent }: Binary,
    precision: usize,
    buffer: &mut Buffer<u8>,
) -> Result<&[u8], &mut Buffer<u8>> {
    let integer_bits = exponent + F::FRACTION_BITS as i32 + 1;
    let (Some(half), ..=INTEGER_BITS) = (HALVES.get(precision), integer_bits) else {
        return Err(buffer);
    };
    let (integer, fraction) =
        halves((mantissa << (63 - F::FRACTION_BITS)) >> (32 - integer_bits).min(63));
    let mut fraction = (fraction >> (32 - FRACTION_BITS)) + half;
    let mut integer = integer + fraction / ONE;
    fraction %= ONE;

    let mut text = Stack::new(buffer);
    if integer >= GROUP {
        let high;
        (high, integer) = divide_by_group(integer);
        text.push(digits::of_group(high));
    }
    text.push(digits::of_group(integer));
    let mut keep = 1;
    // Cutting the fraction and the half short has lost less than a unit each.
    let mut error = 2;
    if precision > 0 {
        text.push([b'.']);
        keep += 1 + precision;
        for _ in 0..precision {
            (fraction, error) = (fraction * 10, error * 10);
            text.push([b'0' + (fraction / ONE) as u8]);
            fraction %= ONE;
        }
    }
    if fraction == 0 || fraction + error > ONE {
        return Err(text.into_buffer());
    }
    Ok(digits::trim_start(text.into_items(), keep))
}
