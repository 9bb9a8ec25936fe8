#![no_std]
#![no_main]

use guest::{Error, Input, Result};

guest::peers! { |_out, input|
    "freestd" => {
        let time = freestd_time::clock::parse_rfc3339(input.text()).map_err(|_| Error)?;
        let since = time.duration_since(freestd_time::UNIX_EPOCH).map_err(|_| Error)?;
        check(input, since.as_secs() as i64)
    },
    "jiff" => check(input, input.text().parse::<jiff::Timestamp>().map_err(|_| Error)?.as_second()),
    "chrono" => {
        let time = chrono::DateTime::parse_from_rfc3339(input.text()).map_err(|_| Error)?;
        check(input, time.timestamp())
    },
    "time" => {
        use time::{OffsetDateTime, format_description::well_known::Rfc3339};
        let time = OffsetDateTime::parse(input.text(), &Rfc3339).map_err(|_| Error)?;
        check(input, time.unix_timestamp())
    },
}

fn check(input: &Input, seconds: i64) -> Result {
    if seconds == input.u64(0) as i64 { Ok(()) } else { Err(Error) }
}
