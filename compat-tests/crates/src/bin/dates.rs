//! Dates and spans of time.

use std::{
    error::Error,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use jiff::{Timestamp, ToSpan, civil::date, tz::TimeZone};

fn main() -> Result<(), Box<dyn Error>> {
    let moment = UNIX_EPOCH + Duration::new(1_711_841_400, 250_000_000);
    let zoned = Timestamp::try_from(moment)?
        .to_zoned_datetime(TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3")?);
    let later = zoned.checked_add(3.hours())?;
    println!("{} {}", zoned.strftime("%a %F %T%.f %Z"), later.strftime("%a %F %T %Z %:z"));
    println!("{:#} {:?}", date(2024, 2, 29).until(date(2027, 1, 2))?, date(2027, 1, 2).weekday());
    println!("{}", "2024-02-30T00:00Z".parse::<Timestamp>().unwrap_err());

    let utc = chrono::DateTime::<chrono::Utc>::from(moment);
    println!("{} {}", utc.to_rfc2822(), utc + chrono::Months::new(11));

    let later = SystemTime::try_from(later.timestamp())?;
    println!("{}", humantime::format_rfc3339_millis(later));
    println!("{}", humantime::format_duration(later.duration_since(moment)?));
    println!("{:?} {:?}", humantime::parse_duration("1h 30m"), humantime::parse_duration("1 eon"));
    Ok(())
}
