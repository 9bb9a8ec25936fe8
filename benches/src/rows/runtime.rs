//! Panics and clocks.

use crate::row::{Case, Row};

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
    ]
}

fn panic_case() -> Case {
    let lines = include_str!("../../guest/src/bin/panic.rs").lines().zip(1..);
    let mut calls = lines.filter_map(|(text, line)| Some((line, text.find("panic!(")? + 1)));
    let (line, column) = calls.next().expect("the program panics");
    let place = format!("src/bin/panic.rs:{line}:{column}");
    Case::new(&[], format!("\nthread 'main' panicked at {place}:\nthe pump is dry\n"))
}
