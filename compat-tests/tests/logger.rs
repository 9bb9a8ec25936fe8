//! `std::logger`.

use std::process::Command;

use freestd_compat_tests::{command, finish, freestd};

const PACKAGE: &str = "fixtures/packages/logger";
const LINES: &str = "\
ERROR stamps: no clock
    12.045 WARN  pump: 3.2 bar
2028-02-29T00:00:00.007Z INFO  stamps: a date
2028-02-29T00:00:00.007Z TRACE stamps: everything
";

#[test]
fn a_line_has_the_best_stamp_there_is_in_every_mode() {
    for (board, features) in [("wasm", ""), ("wasm", "log-std"), ("host", ""), ("host", "log-std")]
    {
        let mut cargo = freestd();
        cargo.args(["cargo", "--board", board, "--", "run", "--features", features]);
        assert_stamps(cargo);
    }
    // With the stock `core` this chip has no compare-and-swap.
    let mut cargo = freestd();
    cargo.args(["cargo", "--stock", "--board", "pico", "--", "run", "--release"]);
    assert_stamps(cargo);
}

#[track_caller]
fn assert_stamps(mut cargo: Command) {
    cargo.args(["--quiet", "--bin", "stamps", "--manifest-path", &format!("{PACKAGE}/Cargo.toml")]);
    let run = finish(&mut cargo, &[]).expect_status(0).expect_stdout("");
    assert_eq!(run.stderr, LINES, "{cargo:?}");
}

#[test]
fn a_handlers_lines_never_split_mains() {
    let mut run = command("run", PACKAGE, "pico");
    let text = finish(run.args(["--bin", "handler"]), &[]).expect_status(0).stderr;
    let records = text.lines().map(|line| {
        let (stamp, record) = line.split_once(' ').expect(line);
        assert!(stamp.starts_with("1970-01-01T00:00:0") && stamp.len() == 24, "{line}");
        record
    });
    let (ticks, lines): (Vec<_>, Vec<_>) = records.partition(|record| record.starts_with("WARN"));
    assert_eq!(ticks, Vec::from_iter((0..10).map(|n| format!("WARN  handler: tick {n}"))));
    assert_eq!(lines, Vec::from_iter((0..400).map(|n| format!("INFO  handler: line {n}"))));
}
