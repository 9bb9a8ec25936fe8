//! Threads, where real std is no oracle: scheduling, supervision, and the ways in which one can end.

use freestd_compat_tests::{Finished, bare_boards, command, finish, full, run};

/// One of each way to switch and to guard a stack, or every board in a full run.
fn boards() -> impl Iterator<Item = &'static str> {
    bare_boards().filter(|board| full() || !["cortex-m3", "rv32imac"].contains(board))
}

fn ending(way: &str, board: &str) -> Finished {
    finish(command("run", "fixtures/any/thread_endings.rs", board).args(["--", way]), &[])
}

#[test]
fn priorities_select_and_the_supervisor_work() {
    for board in boards() {
        let run = run("fixtures/any/scheduling.rs", board).expect_status(0).expect_stdout("ok\n");
        run.expect_in_stderr("thread 'crasher' panicked at");
    }
}

#[test]
fn a_failure_names_its_thread_and_ends_the_program() {
    for board in boards() {
        for (way, status, report) in [
            ("panic", 101, "thread 'pump' panicked at fixtures/any/thread_endings.rs"),
            ("unnamed", 101, "thread '<unnamed>' panicked at"),
            ("overflow", 134, "thread 'pump' has overflowed its stack"),
            ("large-frames", 134, "thread 'pump' has overflowed its stack"),
            ("main-overflow", 134, "thread 'main' has overflowed its stack"),
            ("lock", 101, "deadlock: this thread holds the lock"),
            ("read", 101, "deadlock: this thread holds the lock"),
            ("critical", 101, "nor can a critical section"),
        ] {
            ending(way, board).expect_status(status).expect_in_stderr(report);
        }
        ending("no-room", board).expect_stdout("OutOfMemory and then one starts\n");
    }
}

#[test]
fn with_no_interrupts_a_wait_that_cannot_end_panics_at_the_caller() {
    for way in ["write", "barrier", "condvar", "recv", "send", "join"] {
        ending(way, "wasm")
            .expect_status(101)
            .expect_in_stderr("panicked at fixtures/any/thread_endings.rs:")
            .expect_in_stderr("deadlock: every thread would wait for ever");
    }
}

#[test]
fn a_handler_ends_waits_but_cannot_wait() {
    run("fixtures/pizero/handler_wakes.rs", "pizero")
        .expect_status(101)
        .expect_stdout("200 left\nthread-local refused: Ok(true)\n[Ok(()), Err(2)]\nready: true\n")
        .expect_in_stderr("an interrupt handler cannot wait");
}
