//! Ticks to nanoseconds, exactly and with no division at run time.

/// The length of a counter's tick. Make it in a `const`: that is where the dividing is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickRate {
    /// A tick is `whole + numerator / denominator` nanoseconds.
    whole: u64,
    numerator: u32,
    denominator: u32,
    /// That fraction in units of 2^-64, rounded down.
    fraction: u64,
}

impl TickRate {
    /// So many ticks a second.
    ///
    /// # Panics
    ///
    /// If `hz` is zero.
    pub const fn hz(hz: u32) -> Self {
        Self::period(1, hz as u64)
    }

    /// A tick of `nom / denom` seconds, as `fugit` gives it.
    ///
    /// # Panics
    ///
    /// If either is zero, or the tick in nanoseconds is not a 64-bit number over a 32-bit one.
    pub const fn period(nom: u64, denom: u64) -> Self {
        assert!(nom != 0 && denom != 0, "a tick rate cannot be zero");
        let Some(nanos) = nom.checked_mul(1_000_000_000) else { panic!("the tick is too long") };
        let common = greatest_common_divisor(nanos, denom);
        let (nanos, denominator) = (nanos / common, denom / common);
        assert!(denominator <= u32::MAX as u64, "the tick is too fine a fraction of a nanosecond");
        let numerator = nanos % denominator;
        Self {
            whole: nanos / denominator,
            numerator: numerator as u32,
            denominator: denominator as u32,
            fraction: (((numerator as u128) << 64) / denominator as u128) as u64,
        }
    }

    /// The whole nanoseconds in `ticks`. It wraps after 584 years.
    // Inlined so that a constant rate keeps only the multiplications that it needs.
    #[inline(always)]
    pub const fn nanos(self, ticks: u64) -> u64 {
        const LOW: u64 = u32::MAX as u64;
        let (numerator, denominator) = (self.numerator as u64, self.denominator as u64);

        // The top half of `ticks * fraction`, short of the true quotient by at most 3.
        let (high, low) = (self.fraction >> 32, self.fraction & LOW);
        let part =
            (ticks >> 32) * high + (((ticks >> 32) * low) >> 32) + (((ticks & LOW) * high) >> 32);

        // So the remainder is below four denominators, which for most rates fit in one word.
        let rest = if denominator <= LOW / 4 {
            let taken = (part as u32).wrapping_mul(self.denominator);
            (ticks as u32).wrapping_mul(self.numerator).wrapping_sub(taken) as u64
        } else {
            ticks.wrapping_mul(numerator).wrapping_sub(part.wrapping_mul(denominator))
        };
        // The optimiser would make a division of a loop here.
        let short = (rest >= denominator) as u32
            + (rest >= 2 * denominator) as u32
            + (rest >= 3 * denominator) as u32;
        let part = part + short as u64;
        ticks.wrapping_mul(self.whole).wrapping_add(part)
    }
}

const fn greatest_common_divisor(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
