//! FAT's times: 1980 to 2107, in steps of two seconds, and taken to be UTC.

use core::time::Duration;

/// Gives the time since the Unix epoch, or `None` if the date is unknown.
pub type Clock = fn() -> Option<Duration>;

/// The start of 1980, in Unix time.
const EPOCH: u64 = 315_532_800;
const DAY: u32 = 86_400;
const LAST_SECOND: u32 = 46_751 * DAY - 1;

/// A date in the upper half and a time in the lower, as a directory entry has them.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(pub(crate) u32);

impl Stamp {
    /// The stamp at or before `time`, within FAT's years.
    pub(crate) fn new(time: Duration) -> Self {
        let seconds = time.as_secs().saturating_sub(EPOCH).min(LAST_SECOND.into()) as u32;
        let (days, second) = (seconds / DAY, seconds % DAY);
        let mut year = days / 366;
        year += u32::from(days_before(year + 1, 1) <= days);
        let month = (2..=12).take_while(|&month| days_before(year, month) <= days).last();
        let month = month.unwrap_or(1);
        let date = year << 9 | month << 5 | (days - days_before(year, month) + 1);
        Self(date << 16 | (second / 3600) << 11 | (second / 60 % 60) << 5 | (second % 60 / 2))
    }

    /// The time since the Unix epoch. Fields that are out of range give some nearby time.
    pub(crate) fn since_epoch(self) -> Duration {
        let field = |shift: u32, bits: u32| (self.0 >> shift) & ((1 << bits) - 1);
        let days = days_before(field(25, 7), field(21, 4).clamp(1, 12)) + field(16, 5).max(1) - 1;
        let second = field(11, 5) * 3600 + field(5, 6) * 60 + field(0, 5) * 2;
        Duration::from_secs(EPOCH + u64::from(days * DAY + second))
    }
}

/// The days from the start of 1980 to the start of `month`, `year` years later.
fn days_before(year: u32, month: u32) -> u32 {
    const MONTHS: [u16; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
    let februaries = year + u32::from(month > 2);
    // 2100 is not a leap year.
    let leap_days = februaries.div_ceil(4) - u32::from(februaries > 120);
    year * 365 + leap_days + u32::from(MONTHS[month as usize - 1])
}
