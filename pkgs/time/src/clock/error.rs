//! Why text or calendar fields do not name a time.

use core::{error::Error, fmt};

/// The part of a date that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateError {
    /// The text does not start with a date and a time of day.
    Layout,
    /// No digit follows the decimal point.
    Fraction,
    /// The text does not end with `Z` or a valid offset.
    Offset,
    /// No `SystemTime` is that early or that late.
    Range,
    /// The month is not from 1 to 12.
    Month,
    /// The month has no such day.
    Day,
    /// The hour is over 23.
    Hour,
    /// The minute is over 59.
    Minute,
    /// The second is over 60.
    Second,
    /// The nanoseconds make a second or more.
    Nanosecond,
}

impl fmt::Display for DateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Layout => "expected a date and time as YYYY-MM-DDTHH:MM:SS",
            Self::Fraction => "expected a digit after the decimal point",
            Self::Offset => "expected the time to end with Z or an offset from -23:59 to +23:59",
            Self::Range => "the date is outside the range of SystemTime",
            Self::Month => "the month is not from 1 to 12",
            Self::Day => "the month has no such day",
            Self::Hour => "the hour is over 23",
            Self::Minute => "the minute is over 59",
            Self::Second => "the second is over 60",
            Self::Nanosecond => "the nanoseconds make a second or more",
        })
    }
}

impl Error for DateError {}
