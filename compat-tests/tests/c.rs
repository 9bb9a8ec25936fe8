//! C on picolibc and newlib. Each program in `c/` must do what it does with glibc.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use freestd_compat_tests::{Finished, command, finish, freestd, full, root};

const BOARDS: [&str; 3] = ["pico", "pizero", "cortex-m3"];
const LIBRARIES: [&str; 2] = ["picolibc", "newlib"];
const INPUT: &[u8] = b"3 10 -4\n36\na line that is longer than the buffer\nno newline";
const ARGUMENTS: [&str; 6] = ["-v", "-n", "5", "two words", "", "caf\u{e9}"];

/// Each board with each library. A sample has each board once, and both libraries.
fn setups() -> Vec<(&'static str, &'static str)> {
    let all = BOARDS.into_iter().flat_map(|board| LIBRARIES.map(|library| (board, library)));
    all.enumerate().filter(|(at, _)| full() || [0, 3, 4].contains(at)).map(|(_, it)| it).collect()
}

/// A formatted card in `dir`, small enough to fill.
fn card(dir: &Path) -> PathBuf {
    let image = dir.join("card.img");
    finish(Command::new("mkfs.fat").arg("-C").arg(&image).arg("512"), &[]).expect_status(0);
    image
}

fn run_c(path: impl AsRef<Path>, (board, library): (&str, &str), arguments: &[&str]) -> Finished {
    let dir = tempfile::tempdir().unwrap();
    let image = card(dir.path());
    let mut run = command("run", path.as_ref(), board);
    run.args(["--libc", library, "--cflag=-Wall", "--cflag=-Werror", "--disk"]).arg(&image);
    let finished = finish(run.arg("--").args(arguments), INPUT);
    finish(Command::new("fsck.fat").arg("-n").arg(image), &[]).expect_status(0);
    finished
}

fn with_glibc(path: &Path) -> Finished {
    let dir = tempfile::tempdir().unwrap();
    let mut run = command("run", path, "host");
    finish(run.current_dir(dir.path()).arg("--").args(ARGUMENTS), INPUT)
}

#[test]
fn programs_do_what_they_do_with_glibc() {
    let entries = fs::read_dir(root().join("compat-tests/c")).unwrap();
    let mut programs: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    programs.retain(|path| path.extension().is_some_and(|it| it == "c"));
    programs.sort();
    assert!(programs.len() >= 40);

    let (mut rng, mut failures) = (fastrand::Rng::with_seed(8), String::new());
    for program in &programs {
        let expected = with_glibc(program);
        assert!(!expected.stdout.is_empty(), "{}: {}", program.display(), expected.stderr);
        let mut setups = setups();
        rng.shuffle(&mut setups);
        for &setup in setups.iter().take(if full() { usize::MAX } else { 1 }) {
            let found = run_c(program, setup, &ARGUMENTS);
            let [found, expected] = [&found, &expected]
                .map(|it| format!("{}\nstderr: {}\nstatus: {}", it.text(), it.stderr, it.status));
            if found != expected {
                let lines = found.lines().zip(expected.lines()).find(|(one, other)| one != other);
                failures += &format!("{} on {setup:?}: {lines:?}\n", program.display());
            }
        }
    }
    assert!(failures.is_empty(), "the first line that differs, and glibc's:\n{failures}");
}

/// What follows " = " or ": " on each line that the program's macros print.
fn values(finished: Finished) -> String {
    let text = finished.expect_status(0).text();
    let value = |line: &str| line.rsplit([':', '=']).next().unwrap().trim().replace("-1 ", "");
    text.lines().map(value).collect::<Vec<_>>().join(" ")
}

#[test]
fn what_fat_cannot_do_fails_as_on_vfat() {
    for setup in setups() {
        let expected = "EPERM ENOENT EPERM EEXIST ENOENT EINVAL 0 1 EACCES EACCES 0 0";
        assert_eq!(values(run_c("fixtures/c/vfat.c", setup, &[])), expected, "{setup:?}");
    }
}

#[test]
fn running_out_sets_errno() {
    let files = "63 EMFILE ENOENT EMFILE EMFILE EMFILE 63";
    let card = "ENOSPC ENOSPC ENOSPC 1 0";
    let heap = "ENOMEM ENOMEM ENOMEM ENOMEM EAGAIN 0";
    for setup in setups() {
        let found = values(run_c("fixtures/c/exhaustion.c", setup, &[]));
        assert_eq!(found, [files, card, heap].join(" "), "{setup:?}");
    }
}

#[test]
fn handlers_serve_each_kind_of_exception_and_defaults_diagnose() {
    let others = ["cortex-m4f", "cortex-m33"].into_iter().filter(|_| full());
    for setup in setups().into_iter().chain(others.map(|board| (board, "picolibc"))) {
        let run = |ending: &str| run_c("fixtures/c/exceptions.c", setup, &[ending]);
        assert_eq!(values(run("")), "0 1 in the handler 1 37 2 9 37 2 9", "{setup:?}");
        run("trap").expect_status(139).expect_in_stderr("address 0x30000000");
        run("call").expect_status(139).expect_in_stderr("system call with no handler at pc");
        run("overflow").expect_status(134).expect_in_stderr("has overflowed its stack");
        run("default-call").expect_status(139).expect_in_stderr("with no handler");
        run("default-debug").expect_status(139).expect_in_stderr("CPU fault");
        run("assert").expect_status(134).expect_in_stderr("exceptions.c");
    }
}

#[test]
fn make_builds_with_the_library() {
    let dir = tempfile::Builder::new().prefix("a \"project\" ").tempdir().unwrap();
    for file in ["Makefile", "main.c"] {
        fs::copy(root().join("examples/c/make").join(file), dir.path().join(file)).unwrap();
    }
    let freestd = freestd();
    let mut make = Command::new("make");
    make.args(["--silent", "run", "BOARD=cortex-m3"]).env("FREESTD", freestd.get_program());
    let ran = finish(make.current_dir(dir.path()), &[]).expect_status(0);
    assert!(ran.text().ends_with("6 * 7 = 42, by a system call on another thread\n"));
}

#[test]
fn mistakes_are_named() {
    let dir = tempfile::tempdir().unwrap();
    let build = |source: &str, board| {
        let path = dir.path().join("my program.c");
        fs::write(&path, source).unwrap();
        finish(&mut command("build", path, board), &[])
    };
    build("\u{feff}int main(void) {\r\n}", "cortex-m3").expect_status(0);
    build("int main(void) {\nx }", "cortex-m3").expect_status(1).expect_in_stderr("program.c:2");
    build("int main(void) {}", "wasm").expect_status(1).expect_in_stderr("pico, pizero");
    build("char huge[300000]; int main(int n) { return huge[n]; }", "pico")
        .expect_status(1)
        .expect_in_stderr("too large for `pico`");
}

#[test]
fn rust_and_c_share_the_machine() {
    let setups = [
        ("cortex-m3", "newlib"),
        ("cortex-m3", ""),
        ("pizero", ""),
        ("pico", "newlib"),
        ("pico", "two-cores"),
    ];
    for (board, feature) in setups.into_iter().take(if full() { usize::MAX } else { 1 }) {
        let mut run = command("run", "fixtures/packages/c-and-rust", board);
        run.args((!feature.is_empty()).then(|| format!("--features={feature}")));
        let expected = "Rust, C, Rust\none heap: true\nerrno: Illegal seek\n42\nat exit\n";
        finish(&mut run, &[]).expect_status(0).expect_stdout(expected);
    }
}

#[test]
fn rust_firmware_calls_real_libraries() {
    let (bzip2, text) =
        (root().join("examples/c/bzip2"), fs::read(root().join("LICENSE-MIT")).unwrap());
    let compressed = finish(&mut command("run", bzip2, "cortex-m3"), &text).expect_status(0).stdout;
    assert_eq!(finish(&mut Command::new("bunzip2"), &compressed).stdout, text);
    if full() {
        lua_runs_a_script_from_the_card();
    }
}

fn lua_runs_a_script_from_the_card() {
    let (lua, dir) = (root().join("examples/c/lua"), tempfile::tempdir().unwrap());
    let (script, image) = (lua.join("demo.lua"), card(dir.path()));
    let mut on_host = command("run", &lua, "host");
    let expected = finish(on_host.current_dir(&dir).arg("--").arg(&script), &[]).expect_status(0);
    finish(Command::new("mcopy").arg("-i").arg(&image).arg(script).arg("::"), &[]).expect_status(0);
    for board in ["pizero", "pico"] {
        for features in ["--features=default", "--features=newlib"] {
            let mut run = command("run", &lua, board);
            run.args([features, "--disk"]).arg(&image).args(["--", "demo.lua"]);
            finish(&mut run, &[]).expect_status(0).expect_stdout(&expected.text());
        }
    }
}
