//! Division by a constant, for cores that have neither a divider nor a long multiplication.

/// The quotient and remainder of `n`, which is less than `2^BITS`.
#[inline(always)]
pub(super) fn divide<const BY: u32, const BITS: u32>(n: u32) -> (u32, u32) {
    debug_assert!(n >> BITS == 0);
    // Sixteen bits of `n` times sixteen of the reciprocal. Both are rounded down, so the estimate
    // is never too large.
    let dropped = const { BITS.saturating_sub(16) };
    let scale = const { 16 + BY.ilog2() };
    let reciprocal = const { ((1 << (16 + BY.ilog2())) / BY as u64) as u32 };
    let mut quotient = ((n >> dropped) * reciprocal) >> (scale - dropped);
    let mut rest = n - quotient * BY;
    while rest >= BY {
        rest -= BY;
        quotient += 1;
    }
    (quotient, rest)
}
