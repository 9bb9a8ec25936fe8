//! Powers of ten in binary: a table of every fourteenth, times an exact small power.

/// `5^13` is the largest power of five in 32 bits.
const STEP: i32 = 14;

/// A fraction in `[1/2, 1)`, rounded down, least significant word first.
pub(crate) type Mantissa = [u32; 4];

/// The powers that one float width needs.
pub(crate) struct Powers {
    /// The first entry is `10^first`.
    first: i32,
    entries: &'static [Mantissa],
}

/// `large * small * 2^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Power {
    pub(crate) large: &'static Mantissa,
    /// A fraction in `[1/2, 1)`.
    pub(crate) small: u32,
    pub(crate) exponent: i32,
}

static F32_ENTRIES: [Mantissa; 7] = entries(-3);
static F64_ENTRIES: [Mantissa; 45] = entries(-21);

static SMALL: [u32; STEP as usize] = {
    let mut table = [0; _];
    let mut index = 0;
    while index < table.len() {
        let power = 5_u32.pow(index as u32);
        table[index] = power << power.leading_zeros();
        index += 1;
    }
    table
};

impl Powers {
    pub(crate) const F32: Self = Self { first: -3 * STEP, entries: &F32_ENTRIES };
    pub(crate) const F64: Self = Self { first: -21 * STEP, entries: &F64_ENTRIES };

    /// `10^power`.
    #[inline(always)]
    pub(crate) fn get(&self, power: i32) -> Power {
        // A division by `STEP`.
        let index = ((power - self.first) * 4682) >> 16;
        let large = self.first + index * STEP;
        let small = power - large;
        Power {
            large: entry(self.entries, index),
            small: *entry(&SMALL, small),
            exponent: log2_of_power_of_ten(large) + 1 + log2_of_power_of_ten(small) + 1,
        }
    }
}

/// Every index is in range, and clamping it links no panic.
#[inline(always)]
fn entry<T>(table: &[T], index: i32) -> &T {
    debug_assert!((index as usize) < table.len());
    &table[(index as usize).min(table.len() - 1)]
}

/// Rounded down.
#[inline(always)]
const fn log2_of_power_of_ten(power: i32) -> i32 {
    (power * 1_741_647) >> 19
}

/// The mantissas of `10^(STEP * step)` for steps from `first_step` up.
const fn entries<const COUNT: usize>(first_step: i32) -> [Mantissa; COUNT] {
    let mut table = [[0; _]; COUNT];
    let mut index = 0;
    while index < COUNT {
        table[index] = mantissa(first_step + index as i32);
        index += 1;
    }
    table
}

const fn mantissa(step: i32) -> Mantissa {
    const WORDS: usize = 28;
    const FACTOR: u128 = 5_u128.pow(STEP as u32);
    // A fixed-point power of five, with the point at a bit that leaves room to grow or shrink.
    let point = if step < 0 { 27 * 32 } else { 4 * 32 + 16 };
    let mut words = [0_u32; WORDS + 1];
    words[point / 32] = 1 << (point % 32);
    let mut round = 0;
    while round < step.abs() {
        let (mut carry, mut index) = (0, 0);
        while index <= WORDS {
            if step < 0 {
                carry = carry << 32 | words[WORDS - index] as u128;
                words[WORDS - index] = (carry / FACTOR) as u32;
                carry %= FACTOR;
            } else {
                carry += words[index] as u128 * FACTOR;
                words[index] = carry as u32;
                carry >>= 32;
            }
            index += 1;
        }
        round += 1;
    }

    let top_bit = (point as i32 + log2_of_power_of_ten(step * STEP) - step * STEP) as usize;
    let mut mantissa: Mantissa = [0; _];
    let mut index = 0;
    while index < mantissa.len() {
        let bit = top_bit + 1 - 32 * (mantissa.len() - index);
        let pair = (words[bit / 32 + 1] as u64) << 32 | words[bit / 32] as u64;
        mantissa[index] = (pair >> (bit % 32)) as u32;
        index += 1;
    }
    mantissa
}
