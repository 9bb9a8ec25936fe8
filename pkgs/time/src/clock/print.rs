//! Writing a time in the layout of RFC 3339.

use core::{
    fmt::{self, Write},
    mem::MaybeUninit,
};

use super::{
    DateTime,
    divide::{divide, long_divide},
    unix::SystemTime,
};

/// Shows a time in UTC, in the layout of RFC 3339.
///
/// A precision gives that many decimals, up to nine, and cuts off the rest. With none, there are as
/// many as the time needs. A year outside 0 to 9999 has a sign and at least six digits, as in the
/// expanded form of ISO 8601.
///
/// ```
/// use freestd_time::clock::Rfc3339;
/// use std::time::{Duration, UNIX_EPOCH};
///
/// let time = Rfc3339(UNIX_EPOCH + Duration::from_millis(1_000_000_000_250));
/// assert_eq!(format!("{time}"), "2001-09-09T01:46:40.25Z");
/// assert_eq!(format!("{time:.3}"), "2001-09-09T01:46:40.250Z");
/// assert_eq!(format!("{time:.0}"), "2001-09-09T01:46:40Z");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rfc3339(pub SystemTime);

/// Clearing the buffer first would link `memset`.
type Byte = MaybeUninit<u8>;

/// Where the year ends. It has room for a sign and the twelve digits of the furthest years.
const YEAR_END: usize = 13;
const SECOND_END: usize = YEAR_END + "-MM-DDTHH:MM:SS".len();
const LONGEST: usize = SECOND_END + ".123456789Z".len();

impl Rfc3339 {
    /// Writes what `Display` would with this precision, without linking `core::fmt`'s formatter.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    #[inline]
    pub fn write_to(self, out: &mut impl Write, precision: Option<usize>) -> fmt::Result {
        out.write_str(render(self.0, precision, &mut [Byte::uninit(); LONGEST]))
    }
}

impl fmt::Display for Rfc3339 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = f.precision();
        self.write_to(f, precision)
    }
}

fn render(time: SystemTime, precision: Option<usize>, text: &mut [Byte; LONGEST]) -> &str {
    let date = DateTime::from(time);
    let fields = [date.month, date.day, date.hour, date.minute, date.second];
    let (slots, _) = text[YEAR_END..].as_chunks_mut();
    for ((slot, separator), field) in slots.iter_mut().zip(b"--T::").zip(&fields) {
        let [tens, ones] = pair((*field).into());
        *slot = [Byte::new(*separator), tens, ones];
    }
    let start = if let 0..=9999 = date.year {
        let (century, year) = divide::<100, 9999>(date.year as u32);
        [text[YEAR_END - 4], text[YEAR_END - 3]] = pair(century);
        [text[YEAR_END - 2], text[YEAR_END - 1]] = pair(year);
        YEAR_END - 4
    } else {
        expanded_year(date.year, &mut text[..YEAR_END])
    };
    let end = SECOND_END + fraction_and_zone(date.nanosecond, precision, &mut text[SECOND_END..]);
    // SAFETY: every byte from `start` to `end` was written above, and is ASCII.
    unsafe { str::from_utf8_unchecked(text.get(start..end).unwrap_or_default().assume_init_ref()) }
}

#[inline(always)]
fn pair(number: u32) -> [Byte; 2] {
    let (tens, ones) = divide::<10, 99>(number);
    [Byte::new(b'0' + tens as u8), Byte::new(b'0' + ones as u8)]
}

/// Writes at the end of `text`, and returns where the year starts.
fn expanded_year(year: i64, text: &mut [Byte]) -> usize {
    let mut rest = year.unsigned_abs();
    for (at, byte) in text.iter_mut().enumerate().rev() {
        if rest == 0 && at < YEAR_END - 6 {
            byte.write(if year < 0 { b'-' } else { b'+' });
            return at;
        }
        // Long division: such years are too rare to deserve the flash of a 64-bit divider.
        let mut digit = 0;
        for _ in 0..u64::BITS {
            digit = 2 * digit + (rest >> 63) as u8;
            rest <<= 1;
            if digit >= 10 {
                digit -= 10;
                rest |= 1;
            }
        }
        byte.write(b'0' + digit);
    }
    0
}

/// Writes at the start of `text`, and returns the length.
#[inline]
fn fraction_and_zone(mut nanos: u32, precision: Option<usize>, text: &mut [Byte]) -> usize {
    let mut decimals = 0;
    while decimals < 9 && precision.map_or(nanos != 0, |wanted| decimals < wanted) {
        let (digit, rest) = long_divide(nanos, 100_000_000, 4);
        nanos = rest * 10;
        decimals += 1;
        text[decimals].write(b'0' + digit as u8);
    }
    text[0].write(b'.');
    let zone = if decimals == 0 { 0 } else { decimals + 1 };
    text[zone].write(b'Z');
    zone + 1
}
