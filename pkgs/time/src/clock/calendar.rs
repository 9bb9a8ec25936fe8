//! The Gregorian calendar.
//!
//! The arithmetic starts each year in March, which puts the leap day last, and relies on the
//! calendar's repeating every era of 400 years.

use super::{
    DateError,
    divide::{divide, divide_wide, long_divide},
    unix::{self, SystemTime},
};
use crate::nanos::NANOS_PER_SEC;

const ERA_YEARS: u32 = 400;
const ERA_DAYS: u32 = 146_097;
const ERA_SECONDS: i64 = ERA_DAYS as i64 * 86_400;
const FOUR_YEARS_DAYS: u32 = 1461;
/// From March on, the lengths of the months repeat in fives.
const FIVE_MONTHS_DAYS: u32 = 153;
/// From 1 March 1600, when an era began, to the Unix epoch.
const EPOCH_DAY: u32 = 135_080;
/// A day is `675 << 7` seconds. Taking the two factors apart keeps the work within 32 bits.
const DAY_ODD: u32 = 675;
const DAY_TWOS: u32 = 7;

/// A date and a time of day in UTC.
///
/// ```
/// use freestd_time::clock::DateTime;
/// use std::time::{Duration, SystemTime, UNIX_EPOCH};
///
/// let time = UNIX_EPOCH + Duration::from_secs(951_782_400);
/// let leap_day = DateTime::from(time);
/// assert_eq!((leap_day.year, leap_day.month, leap_day.day), (2000, 2, 29));
/// assert_eq!(SystemTime::try_from(leap_day), Ok(time));
/// assert!(SystemTime::try_from(DateTime { year: 2100, ..leap_day }).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime {
    /// The year before 1 is 0, and the one before that is -1.
    pub year: i64,
    /// From 1 to 12.
    pub month: u8,
    /// From 1 to 31.
    pub day: u8,
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
    /// From 0 to 59. A `SystemTime` has no leap seconds, so 60 is taken as 59.
    pub second: u8,
    /// Less than a billion.
    pub nanosecond: u32,
}

impl From<SystemTime> for DateTime {
    #[inline]
    fn from(time: SystemTime) -> Self {
        let (seconds, nanosecond) = unix::split(time);
        let (eras, days, second) = split_days(seconds);
        let (hour, second) = divide::<3600, 86_399>(second);
        let (minute, second) = divide::<60, 3599>(second);

        // Counted in quarter days, all centuries have one length, and so have all years.
        let (century, quarters) = long_divide(4 * (EPOCH_DAY + days) + 3, ERA_DAYS, 4);
        let (year, quarters) = divide_wide::<FOUR_YEARS_DAYS, 146_099>(quarters | 3);
        let (month, fifths) = divide::<FIVE_MONTHS_DAYS, 1827>(quarters / 4 * 5 + 2);
        let (day, _) = divide::<5, 152>(fifths);
        let (year, month) = if month < 10 { (year, month + 3) } else { (year + 1, month - 9) };
        Self {
            year: i64::from(eras) * i64::from(ERA_YEARS) + i64::from(1600 + 100 * century + year),
            month: month as u8,
            day: day as u8 + 1,
            hour: hour as u8,
            minute: minute as u8,
            second: second as u8,
            nanosecond,
        }
    }
}

impl TryFrom<DateTime> for SystemTime {
    type Error = DateError;

    fn try_from(date: DateTime) -> Result<Self, DateError> {
        if date.nanosecond >= NANOS_PER_SEC {
            return Err(DateError::Nanosecond);
        }
        let eras = date.year.div_euclid(ERA_YEARS.into());
        let near = DateTime { year: date.year.rem_euclid(ERA_YEARS.into()), ..date };
        let seconds = i128::from(eras) * i128::from(ERA_SECONDS) + i128::from(near.unix_seconds()?);
        let time = seconds.try_into().ok().and_then(|seconds| unix::join(seconds, date.nanosecond));
        time.ok_or(DateError::Range)
    }
}

impl DateTime {
    /// Checks the fields from month to second. The year is from 0 to 9999.
    #[inline]
    pub(super) fn unix_seconds(&self) -> Result<i64, DateError> {
        let (month, day) = (u32::from(self.month), u32::from(self.day));
        let (hour, minute) = (u32::from(self.hour), u32::from(self.minute));
        let second = u32::from(self.second);
        // From the era that began in -400, so that January of the year 0 is not negative.
        let year = self.year as u32 + ERA_YEARS;
        let last_day = match month {
            2 => 28 + u32::from(is_leap(year)),
            // The odd months are long up to July, and the even ones after it.
            1..=12 => 30 + (month + month / 8) % 2,
            _ => return Err(DateError::Month),
        };
        if day == 0 || day > last_day {
            return Err(DateError::Day);
        } else if hour > 23 {
            return Err(DateError::Hour);
        } else if minute > 59 {
            return Err(DateError::Minute);
        } else if second > 60 {
            return Err(DateError::Second);
        }

        let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let (century, _) = divide::<100, 10_399>(year);
        let (month_start, _) = divide::<5, 1685>(FIVE_MONTHS_DAYS * month + 2);
        let days = year * FOUR_YEARS_DAYS / 4 - century + century / 4 + month_start + day - 1;
        let epoch = const { (5 * ERA_DAYS + EPOCH_DAY) as i64 * 86_400 };
        let of_day = (hour * 60 + minute) * 60 + second.min(59);
        Ok((i64::from(days * DAY_ODD) << DAY_TWOS) + i64::from(of_day) - epoch)
    }
}

fn is_leap(year: u32) -> bool {
    let (century, of_century) = divide::<100, 10_399>(year);
    if of_century == 0 { century } else { of_century }.is_multiple_of(4)
}

/// Unix time as whole eras, then up to 545 years of days, then the second of the day.
#[inline]
fn split_days(mut seconds: i64) -> (i32, u32, u32) {
    // An era is three quarters of 2^34 seconds, so each round takes away most of what is left.
    let mut eras = 0;
    while seconds >> 34 != 0 {
        let jump = (seconds >> 34) as i32;
        seconds -= i64::from(jump) * ERA_SECONDS;
        eras += jump;
    }
    let (days, rest) = divide_wide::<DAY_ODD, { (1 << 27) - 1 }>((seconds >> DAY_TWOS) as u32);
    (eras, days, (rest << DAY_TWOS) | (seconds as u32 % (1 << DAY_TWOS)))
}

/// A day of the week. `as u8` gives its number in ISO 8601, from 1 for Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Weekday {
    Monday = 1,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl From<SystemTime> for Weekday {
    /// The day in UTC.
    fn from(time: SystemTime) -> Self {
        // An era is a whole number of weeks.
        let (_, days, _) = split_days(unix::split(time).0);
        match divide_wide::<7, 200_000>(days).1 {
            0 => Self::Thursday,
            1 => Self::Friday,
            2 => Self::Saturday,
            3 => Self::Sunday,
            4 => Self::Monday,
            5 => Self::Tuesday,
            _ => Self::Wednesday,
        }
    }
}
