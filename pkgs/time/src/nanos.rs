//! Between the hooks' nanoseconds and `Duration`, with no division: small cores have none.

use core::time::Duration;

pub(crate) const NANOS_PER_SEC: u32 = 1_000_000_000;

/// The same as [`Duration::from_nanos`], without its 64-bit division.
#[must_use]
pub const fn duration_from_nanos(nanos: u64) -> Duration {
    const TWOS: u32 = NANOS_PER_SEC.trailing_zeros();
    const ODD: u32 = NANOS_PER_SEC >> TWOS;
    const RECIPROCAL: u64 = (1 << 61) / NANOS_PER_SEC as u64;

    // The high word alone gives the seconds, short by at most 7. What is left over then fits in a
    // word, so the low words are enough to find it.
    let estimate = ((nanos >> 32) * RECIPROCAL) >> 29;
    let rest = ((nanos >> TWOS) as u32).wrapping_sub((estimate as u32).wrapping_mul(ODD));
    let short = ((rest >> 8) * (u32::MAX / ODD)) >> 24;
    // That is at most one short in its turn.
    let rest = rest - short * ODD;
    let (short, rest) = if rest < ODD { (short, rest) } else { (short + 1, rest - ODD) };
    let subsec = (rest << TWOS) | (nanos as u32 % (1 << TWOS));
    // SAFETY: `rest` is below `ODD`.
    unsafe { core::hint::assert_unchecked(subsec < NANOS_PER_SEC) };
    Duration::new(estimate + short as u64, subsec)
}

/// The nanoseconds in `duration`, or `u64::MAX` if there are more (584 years).
#[must_use]
pub const fn saturating_nanos(duration: Duration) -> u64 {
    if duration.as_secs() > u64::MAX / NANOS_PER_SEC as u64 {
        return u64::MAX;
    }
    (duration.as_secs() * NANOS_PER_SEC as u64).saturating_add(duration.subsec_nanos() as u64)
}
