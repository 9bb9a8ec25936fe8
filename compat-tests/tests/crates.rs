//! Published crates that need std do on a board what they do with real std.

use std::{fs, process::Command};

use freestd_compat_tests::{command, finish, full, root};

fn compare(board: &str, too_large: &[&str]) {
    let package = root().join("compat-tests/crates");
    for entry in fs::read_dir(package.join("src/bin")).unwrap() {
        let file = entry.unwrap().path();
        let program = file.file_stem().unwrap().to_str().unwrap();
        let mut cargo = Command::new("cargo");
        cargo.args(["run", "--quiet", "--locked", "--bin", program]).current_dir(&package);
        let expected = finish(cargo.env_remove("RUST_BACKTRACE"), &[]);
        assert!(!expected.stdout.is_empty(), "{program} prints nothing:\n{}", expected.stderr);

        let actual = finish(command("run", "crates", board).args(["--bin", program]), &[]);
        if too_large.contains(&program) {
            actual.expect_status(134);
        } else {
            let actual = actual.expect_status(expected.status).expect_stdout(&expected.text());
            assert_eq!(actual.stderr, expected.stderr);
        }
    }
}

#[test]
fn crates_do_what_they_do_with_real_std() {
    compare("wasm", &[]);
    if full() {
        compare("pizero", &[]);
        compare("pico", &["compression"]);
    }
}
