//! Reading `date-time`, as section 5.6 of RFC 3339 defines it.

use super::{
    DateError, DateTime,
    unix::{self, SystemTime},
};

/// Reads a time such as `2027-01-02T10:43:24.5+01:00`.
///
/// `T` and `Z` may be in lower case, and a space may stand for `T`. Decimals past the ninth are cut
/// off. A leap second is taken as the second before it.
///
/// ```
/// use freestd_time::clock::{DateError, parse_rfc3339};
///
/// assert_eq!(parse_rfc3339("1970-01-01 01:00:00+01:00"), Ok(std::time::UNIX_EPOCH));
/// assert_eq!(parse_rfc3339("2023-02-29T00:00:00Z"), Err(DateError::Day));
/// ```
///
/// # Errors
///
/// If `text` has another layout, or a field is out of its range.
pub fn parse_rfc3339(text: &str) -> Result<SystemTime, DateError> {
    let (start, rest) = text.as_bytes().split_first_chunk().ok_or(DateError::Layout)?;
    let date = date_time(start).ok_or(DateError::Layout)?;
    let seconds = date.unix_seconds()?;
    let (nanos, rest) = fraction(rest).ok_or(DateError::Fraction)?;
    let offset = offset_seconds(rest).ok_or(DateError::Offset)?;
    unix::join(seconds - i64::from(offset), nanos).ok_or(DateError::Range)
}

#[inline]
fn date_time(text: &[u8; 19]) -> Option<DateTime> {
    let (b'-', b'-', b'T' | b't' | b' ', b':', b':') =
        (text[4], text[7], text[10], text[13], text[16])
    else {
        return None;
    };
    Some(DateTime {
        year: (u32::from(pair(text, 0)?) * 100 + u32::from(pair(text, 2)?)).into(),
        month: pair(text, 5)?,
        day: pair(text, 8)?,
        hour: pair(text, 11)?,
        minute: pair(text, 14)?,
        second: pair(text, 17)?,
        nanosecond: 0,
    })
}

/// The nanoseconds, and the text after them.
#[inline]
fn fraction(text: &[u8]) -> Option<(u32, &[u8])> {
    let [b'.', rest @ ..] = text else { return Some((0, text)) };
    let (digits, rest) = rest.split_at(rest.iter().take_while(|c| c.is_ascii_digit()).count());
    let digit = |at| digits.get(at).map_or(0, |digit| u32::from(digit - b'0'));
    (!digits.is_empty()).then(|| ((0..9).fold(0, |nanos, at| nanos * 10 + digit(at)), rest))
}

#[inline]
fn offset_seconds(text: &[u8]) -> Option<i32> {
    let sign = match text {
        [b'Z' | b'z'] => return Some(0),
        [b'+', _, _, b':', _, _] => 1,
        [b'-', _, _, b':', _, _] => -1,
        _ => return None,
    };
    let (hours, minutes) = (i32::from(pair(text, 1)?), i32::from(pair(text, 4)?));
    (hours < 24 && minutes < 60).then_some(sign * (hours * 60 + minutes) * 60)
}

/// The number of two digits that starts at `at`.
#[inline(always)]
fn pair(text: &[u8], at: usize) -> Option<u8> {
    let digit = |at: usize| char::from(*text.get(at)?).to_digit(10);
    Some((digit(at)? * 10 + digit(at + 1)?) as u8)
}
