//! Panics in the editions whose macros take any payload.

use freestd_compat_tests::{Finished, command, finish};

fn run_with(path: &str, argument: &str) -> Finished {
    finish(command("run", path, "wasm").args(["--", argument]), &[]).expect_status(101)
}

#[test]
fn old_editions_panic_with_any_payload() {
    for (way, payload, report) in [
        ("braces", r#"(Some("{way}"), None)"#, "src/main.rs:23:21:\n{way}\n"),
        ("number", "(None, Some(7))", "src/main.rs:24:21:\nBox<dyn Any>\n"),
        ("string", "(None, None)", "src/main.rs:25:21:\nstring\n"),
        ("format", "(None, None)", "src/main.rs:26:21:\n1 format\n"),
        ("assert", "(None, Some(8))", "src/main.rs:27:21:\nBox<dyn Any>\n"),
        ("constant", r#"(Some("odd"), None)"#, "src/main.rs:9:9:\nodd\n"),
        ("bare", r#"(Some("explicit panic"), None)"#, "src/main.rs:30:14:\nexplicit panic\n"),
    ] {
        let run = run_with("fixtures/packages/edition-2018", way);
        run.expect_stdout(payload).expect_in_stderr(report);
    }
    assert_eq!(run_with("fixtures/packages/edition-2018", "resume").expect_stdout("").stderr, "");
}
