//! Panics and clocks.

use crate::row::{Case, Row};
use jiff::{Timestamp, tz::Offset};

pub(super) fn rows() -> Vec<Row> {
    vec![
        Row::with_cases("panic with a literal message and location", "panic", 1, |_| panic_case())
            .peers(&["core"])
            .flash(0.5, "core"),
        Row::new("u64 nanoseconds to a `Duration`", "clock_division", |rng| {
            let nanos = super::formatting::unsigned(rng, 64);
            Case::new(&[nanos, nanos / 1_000_000_000, nanos % 1_000_000_000], String::new())
        })
        .peers(&["core"])
        .instructions(0.5, "core"),
        Row::new("Unix seconds to RFC 3339", "date_print", |rng| {
            let time = date(rng);
            Case::new(&[time.as_second() as u64], time.to_string())
        })
        .peers(&["jiff", "chrono", "time"])
        .instructions(0.5, "jiff")
        .flash(0.5, "jiff"),
        Row::new("RFC 3339 to Unix seconds", "date_parse", |rng| {
            let time = date(rng);
            let offset = Offset::from_seconds(rng.i32(-48..=56) * 900).expect("a zone's offset");
            let text = match rng.bool() {
                true => time.to_string(),
                false => time.display_with_offset(offset).to_string(),
            };
            Case::new(&[time.as_second() as u64], String::new()).text(text)
        })
        .peers(&["jiff", "chrono", "time"])
        .instructions(0.5, "chrono")
        .flash(0.5, "time"),
    ]
}

/// A whole second from 1971 to 2106.
fn date(rng: &mut fastrand::Rng) -> Timestamp {
    Timestamp::from_second(rng.u32(365 * 86_400..).into()).expect("jiff reaches 9999")
}

fn panic_case() -> Case {
    let lines = include_str!("../../guest/src/bin/panic.rs").lines().zip(1..);
    let mut calls = lines.filter_map(|(text, line)| Some((line, text.find("panic!(")? + 1)));
    let (line, column) = calls.next().expect("the program panics");
    let place = format!("src/bin/panic.rs:{line}:{column}");
    Case::new(&[], format!("\nthread 'main' panicked at {place}:\nthe pump is dry\n"))
}
