//! The `freestd` command, as a user meets it.

use std::{env, fs, process::Command};

use freestd_compat_tests::{
    BOARDS, bare_boards, command, finish, freestd, root, run, sampled_boards, size,
};

#[test]
fn hello_runs_on_every_board() {
    for board in sampled_boards() {
        let text = run("../examples/hello", board).expect_status(0).text();
        assert!(text.contains("pump    41.5 °C\n") && text.ends_with(" ms\n"), "{board}: {text}");
    }
}

#[test]
fn typed_ahead_input_arrives_byte_for_byte_and_then_ends() {
    let mut random = fastrand::Rng::with_seed(1);
    let input: Vec<_> = (0..=255).chain((0..3000).map(|_| random.u8(..))).collect();
    for board in sampled_boards() {
        let echo =
            finish(&mut command("run", "fixtures/any/cat.rs", board), &input).expect_status(0);
        assert!(
            echo.stdout == input,
            "{board} gave back {} of {} bytes",
            echo.stdout.len(),
            input.len()
        );
    }
}

#[test]
fn a_timeout_gives_124_and_keeps_the_output() {
    for board in sampled_boards() {
        let mut spin = freestd();
        spin.args(["run", "fixtures/any/spin.rs", "--board", board, "--timeout", "2.5"]);
        finish(&mut spin, &[]).expect_status(124).expect_stdout("spinning\n");
    }
}

#[test]
fn build_writes_what_the_hardware_takes() {
    let dir = tempfile::tempdir().unwrap();
    for (board, name, start) in [
        ("wasm", "one_integer.wasm", &b"\0asm"[..]),
        ("pico", "one_integer.uf2", b"UF2\n"),
        ("pizero", "kernel.img", b""),
    ] {
        let mut build = command("build", "fixtures/any/one_integer.rs", board);
        finish(build.arg("--out").arg(dir.path()), &[]).expect_status(0);
        let image = fs::read(dir.path().join(name)).unwrap();
        assert!(
            image.starts_with(start) && !image.starts_with(b"\x7fELF") && image.len() < 64 << 10
        );
    }
}

#[test]
fn a_program_that_sleeps_and_prints_an_integer_links_no_float_formatting() {
    let has_float = |path, board| {
        let report = size(path, board);
        assert!(report["flash"].as_u64() > Some(0) && report["ram"].as_u64() > Some(0));
        let names =
            report["symbols"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
        names.into_iter().any(|name| name.contains("freestd_float") || name.contains("flt2dec"))
    };
    for board in bare_boards().filter(|board| ["wasm", "pico", "pizero"].contains(board)) {
        assert!(has_float("fixtures/any/one_float.rs", board));
        assert!(!has_float("fixtures/any/one_integer.rs", board));
    }
}

#[test]
fn a_diagnostic_names_the_users_own_file() {
    let failed = run("fixtures/rejected/type_error.rs", "wasm").expect_status(1).expect_stdout("");
    failed.expect_in_stderr("--> fixtures/rejected/type_error.rs:2:22");
}

#[test]
fn a_file_runs_whatever_its_name_and_however_it_was_saved() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["my \"first\" try.v2.rs", "1.rs", "std.rs", "test.rs", "build.RS"] {
        let path = dir.path().join(name);
        fs::write(&path, "\u{feff}fn main() {\r\n    println!(\"a\r\nb\");\r\n}\r\n").unwrap();
        run(path, "wasm").expect_status(0).expect_stdout("a\nb\n");
    }
}

#[test]
fn a_package_need_not_depend_on_freestd() {
    let run = run("fixtures/packages/no-dependency", "wasm").expect_status(0);
    run.expect_stdout("no-dependency in src/main.rs\n");
}

#[test]
fn mistakes_get_one_message_with_the_remedy() {
    let hello = "fixtures/any/one_integer.rs";
    run(hello, "pica")
        .expect_status(1)
        .expect_in_stderr("unknown board `pica`")
        .expect_in_stderr("pico, ");
    let over_source = finish(command("build", hello, "wasm").args(["--out", "nothing.rs"]), &[]);
    over_source.expect_status(1).expect_in_stderr("looks like a source file");
    run("nothing.rs", "wasm").expect_status(1).expect_in_stderr("cannot open nothing.rs");
    run("fixtures", "wasm").expect_status(1).expect_in_stderr("neither a .rs file nor");
    let large =
        run("fixtures/rejected/too_large.rs", "pico").expect_in_stderr("too large for `pico`");
    assert!(!large.stderr.contains("rust-lld"), "{}", large.stderr);
}

#[test]
#[cfg(unix)]
fn a_missing_emulator_is_named_by_run_and_by_doctor() {
    let tools = tempfile::tempdir().unwrap();
    for dir in env::split_paths(&env::var_os("PATH").unwrap()) {
        for tool in fs::read_dir(dir).into_iter().flatten().flatten() {
            if !tool.file_name().to_string_lossy().starts_with("qemu-") {
                // The first of a name wins, as it does on the PATH.
                _ = std::os::unix::fs::symlink(tool.path(), tools.path().join(tool.file_name()));
            }
        }
    }
    let without_qemu = |command: &mut Command| {
        finish(command.env("PATH", tools.path()).env_remove("FREESTD_INSTALLER"), &[])
            .expect_status(1)
    };
    without_qemu(&mut command("run", "fixtures/any/one_integer.rs", "pizero"))
        .expect_in_stderr("qemu-system-arm is missing; install QEMU");
    assert!(without_qemu(freestd().arg("doctor")).text().contains("missing  qemu-system-arm"));
    finish(freestd().arg("doctor"), &[]).expect_status(0);
}

#[test]
fn the_docs_hold_the_table_of_boards() {
    let table = finish(freestd().arg("boards"), &[]).expect_status(0).text();
    assert_eq!(table.lines().count(), BOARDS.len() + 2);
    let page = fs::read_to_string(root().join("docs/boards.md")).unwrap();
    assert!(page.contains(&table), "docs/boards.md should have this table:\n{table}");
}
