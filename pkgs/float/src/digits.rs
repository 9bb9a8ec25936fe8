//! ASCII digits: making, trimming and rounding them.

use crate::arithmetic::{divide_by_group, halves};

/// The four digits of a value below 10,000.
#[inline(never)]
pub(crate) fn of_group(group: u32) -> [u8; 4] {
    let hundreds = (group * 5243) >> 19;
    // Both pairs of digits are split at once, one in each half of the word.
    let pairs = hundreds | (group - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f;
    ((pairs << 8) - tens * (10 * 256 - 1) + 0x3030_3030).to_le_bytes()
}

/// The eight digits of a value below 100,000,000.
#[inline(always)]
pub(crate) fn of_two_groups(value: u32) -> [[u8; 4]; 2] {
    /// As a number, the result comes back in registers.
    #[inline(never)]
    fn packed(value: u32) -> u64 {
        let (first, second) = divide_by_group(value);
        let word = |group| u64::from(u32::from_le_bytes(of_group(group)));
        word(first) | word(second) << 32
    }
    let (second, first) = halves(packed(value));
    [first.to_le_bytes(), second.to_le_bytes()]
}

/// Drops leading zeros, leaving at least `keep` digits.
#[inline(always)]
pub(crate) fn trim_start(mut digits: &mut [u8], keep: usize) -> &mut [u8] {
    while digits.len() > keep && digits.first() == Some(&b'0') {
        digits = digits.get_mut(1..).unwrap_or_default();
    }
    digits
}

/// Cuts `digits` to at most `len` bytes, rounding to nearest with ties to even.
///
/// `digits` starts with a zero to take the carry, and may hold a point before its last kept digit.
/// `exact` says whether only zeros would follow `digits`.
#[inline(always)]
pub(crate) fn round(digits: &mut [u8], len: usize, exact: impl FnOnce() -> bool) -> &mut [u8] {
    let (kept, dropped) = digits.split_at_mut(len.min(digits.len()));
    let up = match (&*kept, &*dropped) {
        ([.., last], [b'5', rest @ ..]) => {
            last & 1 == 1 || rest.iter().any(|&digit| digit != b'0') || !exact()
        }
        (_, [first, ..]) => *first > b'5',
        _ => false,
    };
    if up {
        for digit in kept.iter_mut().rev() {
            match *digit {
                b'.' => {}
                b'9' => *digit = b'0',
                _ => {
                    *digit += 1;
                    break;
                }
            }
        }
    }
    kept
}
