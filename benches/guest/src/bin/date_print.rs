#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" => {
        let since = core::time::Duration::from_secs(input.u64(0));
        let time = freestd_time::UNIX_EPOCH.checked_add(since).ok_or(guest::Error)?;
        freestd_time::clock::Rfc3339(time).write_to(out, None)
    },
    "jiff" => {
        use jiff::fmt::{StdFmtWrite, temporal::DateTimePrinter};
        let time = jiff::Timestamp::from_second(input.u64(0) as i64).map_err(|_| guest::Error)?;
        DateTimePrinter::new().print_timestamp(&time, StdFmtWrite(out)).map_err(|_| guest::Error)
    },
    // With no heap, this is chrono's only way to the layout.
    "chrono" => {
        let time = chrono::DateTime::from_timestamp(input.u64(0) as i64, 0).ok_or(guest::Error)?;
        write!(out, "{time:?}")
    },
    // time's own formatter needs `std::io`.
    "time" => {
        let time = time::UtcDateTime::from_unix_timestamp(input.u64(0) as i64);
        let time = time.map_err(|_| guest::Error)?;
        let (hour, minute, second) = time.as_hms();
        write!(out, "{}T{hour:02}:{minute:02}:{second:02}Z", time.date())
    },
}
