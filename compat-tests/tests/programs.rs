//! Each program in `programs/` does on every board what it does with real std.

use std::{
    collections::HashMap,
    process::Command,
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

use freestd_compat_tests::{Finished, finish, run};

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

fn compare(program: &'static str, board: &str) {
    type Oracle = Arc<OnceLock<Finished>>;
    static ORACLES: LazyLock<Mutex<HashMap<&str, Oracle>>> = LazyLock::new(Mutex::default);

    let path = format!("programs/{program}.rs");
    let oracle = ORACLES.lock().unwrap().entry(program).or_default().clone();
    let expected = oracle.get_or_init(|| with_real_std(&path));
    assert!(!expected.stdout.is_empty(), "{path} prints nothing to compare");

    let actual = run(&path, board).expect_status(expected.status);
    for (number, (actual, expected)) in
        actual.text().lines().zip(expected.text().lines()).enumerate()
    {
        assert_eq!(actual, expected, "line {} of stdout", number + 1);
    }
    assert!(actual.stdout == expected.stdout, "stdout differs in length or line ends");
    assert_eq!(portable(&actual.stderr), portable(&expected.stderr));
}

fn with_real_std(path: &str) -> Finished {
    let dir = tempfile::tempdir().unwrap();
    let binary = dir.path().join("program");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Cdebug-assertions=off", path, "-o"]).arg(&binary);
    finish(&mut rustc, &[]).expect_status(0);
    finish(Command::new(binary).env_remove("RUST_BACKTRACE"), &[])
}

/// Drops what only an operating system adds to a panic: a thread id and a hint about backtraces.
fn portable(stderr: &str) -> String {
    let lines = stderr.split_inclusive('\n').filter(|line| !line.contains("RUST_BACKTRACE"));
    let without_id =
        |line: &str| match line.strip_prefix("thread 'main' (").and_then(|it| it.split_once(')')) {
            Some((_, rest)) => format!("thread 'main'{rest}"),
            None => line.into(),
        };
    lines.map(without_id).collect()
}
