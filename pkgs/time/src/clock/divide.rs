//! Division for cores that have neither a divider nor a long multiplication.

/// The quotient and remainder of `n`, which is at most `MAX`, by multiplying within 32 bits.
#[inline(always)]
pub(super) fn divide<const BY: u32, const MAX: u32>(n: u32) -> (u32, u32) {
    debug_assert!(n <= MAX);
    let twos = BY.trailing_zeros();
    let (factor, shift) =
        const { reciprocal(BY >> BY.trailing_zeros(), MAX >> BY.trailing_zeros()) };
    let quotient = ((n >> twos) * factor) >> shift;
    (quotient, n - quotient * BY)
}

/// As [`divide`], where `n` is too wide for one exact multiplication.
#[inline(always)]
pub(super) fn divide_wide<const BY: u32, const MAX: u32>(n: u32) -> (u32, u32) {
    debug_assert!(n <= MAX);
    // Sixteen bits of `n` times sixteen of the reciprocal, both rounded down, fall a little short.
    const MOST_SHORT: u32 = 15;
    let dropped = const { MAX.ilog2() - 15 };
    const { assert!(2 * (MAX >> 15) / BY + 2 <= MOST_SHORT) };
    let factor = const { (1 << (16 + BY.ilog2())) / BY };
    let estimate = ((n >> dropped) * factor) >> (16 + BY.ilog2() - dropped);

    let (factor, shift) = const { reciprocal(BY, (MOST_SHORT + 1) * BY) };
    let quotient = estimate + (((n - estimate * BY) * factor) >> shift);
    (quotient, n - quotient * BY)
}

/// The least factor and shift that divide every number up to `max` exactly.
const fn reciprocal(by: u32, max: u32) -> (u32, u32) {
    let mut shift = 0;
    loop {
        let factor = (1_u32 << shift).div_ceil(by);
        assert!(max.checked_mul(factor).is_some(), "the range is too wide");
        // The factor is rounded up. Its excess must never add up to a whole step of `n`.
        if (factor * by - (1 << shift)) * max < 1 << shift {
            return (factor, shift);
        }
        shift += 1;
    }
}

/// The quotient, which has at most `bits` bits, and the remainder, a bit at a time.
#[inline(never)]
pub(super) fn long_divide(mut n: u32, by: u32, bits: u32) -> (u32, u32) {
    debug_assert!(n >> bits < by);
    let (mut quotient, mut part) = (0, by << (bits - 1));
    while part >= by {
        quotient *= 2;
        if n >= part {
            n -= part;
            quotient += 1;
        }
        part /= 2;
    }
    (quotient, n)
}
