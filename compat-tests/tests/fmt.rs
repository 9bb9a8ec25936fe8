//! What only the sysroot's formatter does: its derive, and what it leaves out of an image.

use freestd_compat_tests::{command, finish, run, size};

#[test]
fn fmt_derive_reports_misuse() {
    finish(&mut command("build", "fixtures/rejected/derive_misuse.rs", "wasm"), &[])
        .expect_status(1)
        .expect_in_stderr("`Opaque` doesn't implement `")
        .expect_in_stderr("cannot be derived for unions");
}

#[test]
fn fmt_derive_does_not_count_as_reading_a_field() {
    finish(&mut command("build", "fixtures/rejected/unread_field.rs", "wasm"), &[])
        .expect_status(1)
        .expect_in_stderr("field `only_printed` is never read");
}

#[test]
fn fmt_links_only_what_is_used() {
    const PROGRAM: &str = "fixtures/any/many_writes.rs";
    run(PROGRAM, "pico").expect_status(0).expect_stdout(
        "10 a 0b1010 010 10  +10 12  A   10  10 10\n10.0   10\n\
         [Reading { id: 10, levels: [-1, 2] }, Failed(Some((3, true)))]\n",
    );
    let report = size(PROGRAM, "pico").to_string();
    assert!(report.contains("freestd_float::exact"), "the report lists no symbols: {report}");
    for unused in ["Direct", "PadAdapter", "flt2dec", "freestd_float::shortest"] {
        assert!(!report.contains(unused), "`{unused}` is linked: {report}");
    }
}

#[test]
fn fmt_takes_half_of_cores_time_on_the_pico() {
    let report = run("fixtures/any/write_times.rs", "pico").expect_status(0).text();
    let times: Vec<u64> = report.split_whitespace().map(|time| time.parse().unwrap()).collect();
    let [buffer, buffer_by_core, string, string_by_core] = times[..] else { panic!("{report}") };
    for (sink, ours, cores) in
        [("buffer", buffer, buffer_by_core), ("String", string, string_by_core)]
    {
        println!("into a {sink}: {ours} ns, and {cores} ns by core");
        assert!(ours > 0 && ours * 2 <= cores, "into a {sink}");
    }
}

#[test]
fn fmt_adds_a_third_of_cores_flash_on_the_pico() {
    let [literal, ours, cores] = ["log_line_literal", "log_line", "log_line_by_core"].map(|name| {
        let program = format!("fixtures/any/{name}.rs");
        run(&program, "pico").expect_status(0).expect_stdout("[    1500] pump       0x00be 3.26\n");
        size(&program, "pico")["flash"].as_u64().unwrap()
    });
    let (ours, cores) = (ours - literal, cores - literal);
    println!("the line adds {ours} B, and {cores} B by core");
    assert!(ours * 3 <= cores);
}

#[test]
fn fmt_adds_no_lint_of_clippys() {
    let mut clippy = command("clippy", "programs/fmt_strict.rs", "wasm");
    finish(clippy.args(["--", "-D", "warnings"]), &[]).expect_status(0);
}
