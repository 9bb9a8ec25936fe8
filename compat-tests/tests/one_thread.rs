//! Where a program with one thread, and panics that do not unwind, must differ from real std.

use freestd_compat_tests::{Finished, command, finish, run};

fn run_with(path: &str, argument: &str) -> Finished {
    finish(command("run", path, "wasm").args(["--", argument]), &[]).expect_status(101)
}

#[test]
fn a_wait_that_cannot_end_panics_at_the_caller() {
    let operations = "Mutex::lock RwLock::read RwLock::write Barrier::wait Condvar::wait \
                      Receiver::recv SyncSender::send thread::park";
    for operation in operations.split(' ') {
        run_with("fixtures/any/lonely.rs", operation)
            .expect_in_stderr("panicked at fixtures/any/lonely.rs:")
            .expect_in_stderr(&format!("deadlock: {operation} would wait for ever"));
    }
}

#[test]
fn spawning_is_unsupported() {
    let run = run_with("fixtures/any/lonely.rs", "spawn").expect_stdout("Unsupported");
    run.expect_in_stderr("failed to spawn thread");
}

#[test]
fn a_handler_ends_waits_but_cannot_wait() {
    run("fixtures/pizero/handler_wakes.rs", "pizero")
        .expect_status(101)
        .expect_stdout("200 left\nthread-local refused: Ok(true)\n[Ok(()), Err(2)]\nready: true\n")
        .expect_in_stderr("an interrupt handler cannot wait");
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
