//! What only the sysroot's formatter does: its derive, and what it leaves out of an image.

use freestd_compat_tests::{command, finish, run, size};

#[test]
fn fmt_derive_reports_misuse() {
    finish(&mut command("build", "fixtures/rejected/derive_misuse.rs", "wasm"), &[])
        .expect_status(1)
        .expect_in_stderr("`Opaque` doesn't implement `Debug`")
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
