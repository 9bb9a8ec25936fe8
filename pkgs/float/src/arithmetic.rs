//! Long products and quotients from the only multiply that a Cortex-M0 has: 32 by 32 bits to 32.

/// Four decimal digits.
pub(crate) const GROUP: u32 = 10_000;

/// The high word and the low word.
#[inline(always)]
pub(crate) fn halves(value: u64) -> (u32, u32) {
    ((value >> 32) as u32, value as u32)
}

/// `value << shift` for a shift below 32, with no call to the compiler's routine.
#[inline(always)]
pub(crate) fn shift_left_a_little(value: u64, shift: u32) -> u64 {
    let (high, low) = halves(value);
    u64::from(high << shift | low >> 1 >> (31 - shift)) << 32 | u64::from(low << shift)
}

/// Half the work of the compiler's routine, which multiplies 64 bits by 64.
#[inline(never)]
pub(crate) fn multiply(a: u32, b: u32) -> u64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let outer = u64::from(a_high * b_high) << 32 | u64::from(a_low * b_low);
    outer + (u64::from(a_high * b_low) << 16) + (u64::from(a_low * b_high) << 16)
}

/// The high word of `a * b`, up to 2^17 too small.
#[inline(always)]
pub(crate) fn rough_high_word(a: u32, b: u32) -> u64 {
    ((a >> 16) * (b >> 16)).into()
}

/// Adds `words * factor` to as many words as `sum` has, and returns what overflows them.
#[inline(never)]
pub(crate) fn add_product(sum: &mut [u32], words: &[u32; 4], factor: u32) -> u32 {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(words) {
        (carry, *sum) = halves(multiply(word, factor) + u64::from(*sum) + u64::from(carry));
    }
    carry
}

/// The quotient and remainder of a value below `10,000 * 2^16`.
#[inline(always)]
pub(crate) fn divide_by_group(value: u32) -> (u32, u32) {
    const RECIPROCAL: u32 = (1 << 29) / GROUP;
    correct(((value >> 13) * RECIPROCAL) >> 16, value, GROUP)
}

/// The quotient and remainder of a value below `2^54`.
#[inline(always)]
pub(crate) fn divide_by_hundred_million(value: u64) -> (u32, u32) {
    const DIVISOR: u32 = GROUP * GROUP;
    const RECIPROCAL: u32 = ((1 << 58) / DIVISOR as u64) as u32;
    correct((multiply((value >> 22) as u32, RECIPROCAL) >> 36) as u32, value as u32, DIVISOR)
}

/// Finishes a division, given a quotient that is at most one too small and the dividend's low word.
#[inline(always)]
fn correct(quotient: u32, dividend: u32, divisor: u32) -> (u32, u32) {
    let remainder = dividend.wrapping_sub(quotient.wrapping_mul(divisor));
    if remainder < divisor { (quotient, remainder) } else { (quotient + 1, remainder - divisor) }
}
