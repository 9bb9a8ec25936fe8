//! Input, arguments, what a board lacks, and the bridges to `embedded-io`.

use freestd_compat_tests::{command, finish, freestd, run, sampled_boards, size};

#[test]
fn lines_and_arguments_arrive_unchanged() {
    let long = "x".repeat(700);
    let input =
        [b"first\r\nsecond\r\n\n\xff\n", long.as_bytes(), b"\na\rb\x08\x04 no end"].concat();
    let expected = format!(
        "\"a b\", \"\", \"--é\"]\n\"first\\r\\n\"\nOk(\"second\")\nOk(\"\")\nErr(InvalidData)\n\
         Ok(\"{long}\")\nOk(\"a\\rb\\u{{8}}\\u{{4}} no end\")\n"
    );
    for board in sampled_boards() {
        let mut run = command("run", "fixtures/any/lines.rs", board);
        let text = finish(run.args(["--", "a b", "", "--é"]), &input).expect_status(0).text();
        assert_eq!(text.split_once("lines\", ").map(|it| it.1), Some(&*expected), "{board}");
    }
}

#[test]
fn what_a_board_lacks_fails_with_the_cause() {
    run("fixtures/wasm/absent.rs", "wasm")
        .expect_stdout(
            "Unsupported: no card is present\n\
             Unsupported: this board has no sockets\n\
             Unsupported: this board cannot look up host names\n\
             Unsupported: this board cannot start processes\n\
             Unsupported: the program is not a file on this board\n\
             (\"/\", \"/a/../b/\", false) Vars { inner: [] } wasm32\n",
        )
        .expect_status(101)
        .expect_in_stderr("deadlock");
}

#[test]
fn io_links_no_heap_and_no_table_of_messages() {
    const PROGRAM: &str = "fixtures/any/upper_case.rs";
    finish(&mut command("run", PROGRAM, "pico"), b"pumps").expect_status(0).expect_stdout("PUMP");
    let report = size(PROGRAM, "pico").to_string();
    assert!(report.contains("stdin::BUFFER"), "the report lists no symbols: {report}");
    for unused in ["freestd_mem", "errno", "ErrorKind"] {
        assert!(!report.contains(unused), "`{unused}` is linked: {report}");
    }
}

#[test]
fn bridges_work_in_every_mode() {
    const PACKAGE: &str = "fixtures/packages/bridge";
    const OUTPUT: &str = "[Some(4), Some(6), Some(1)]\n[\"b\", \"cd...\"]\nErr(WriteZero)\n\
        Err((InvalidInput, \"invalid seek to a negative or overflowing position\"))\n\
        WriteZero Ok(Full)\na";
    run(PACKAGE, "wasm").expect_status(0).expect_stdout(OUTPUT);
    for board in ["host", "pico"] {
        let mut cargo = freestd();
        cargo.args(["cargo", "--stock", "--board", board, "--", "run", "--quiet", "--release"]);
        cargo.args(["--manifest-path", &format!("{PACKAGE}/Cargo.toml")]);
        finish(&mut cargo, &[]).expect_status(0).expect_stdout(OUTPUT);
    }
}
