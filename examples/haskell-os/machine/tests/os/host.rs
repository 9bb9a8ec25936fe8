//! On the modelled machine.

use std::{fs, path::Path, process::Command};

use freestd_compat_tests::{finish, full, root};
use tempfile::{TempDir, tempdir};

use crate::{
    session::{PROMPT, Session, number_after},
    tour,
};

/// Boots a program of the OS's folder, with its files in `disk`.
fn boot(main: &str, disk: &Path) -> Command {
    let folder = root().join("examples/haskell-os");
    let mut command = Command::new(env!("CARGO_BIN_EXE_haskell-os-dev"));
    command.arg(folder.join(main)).arg(folder.join("os")).current_dir(disk);
    command.env("HASKELL_OS_LOSS", "30");
    command
}

fn start() -> (Session, TempDir) {
    let disk = tempdir().unwrap();
    (Session::start(&mut boot("os/Main.hs", disk.path())), disk)
}

fn passes(program: &str) {
    let main = format!("machine/tests/haskell/{program}.hs");
    let text = finish(&mut boot(&main, root()), &[]).expect_status(0).text();
    assert!(text.ends_with("all passed\n"), "{text}");
}

#[test]
fn channels_processes_and_the_supervisor() {
    passes("Processes");
}

#[test]
fn messages_cross_lossy_air_once_each_and_in_order() {
    passes("Radio");
}

#[test]
fn every_command() {
    let (mut os, disk) = start();
    tour::common_commands(&mut os);
    tour::modelled_radios(&mut os);
    tour::compiler(&mut os);
    fs::write(disk.path().join("long.hs"), " ".repeat(300_000)).unwrap();
    assert!(os.ask("haskell run long.hs").contains("256 KiB of source"));
    let before = number_after(&os.ask("timer"), "timer");
    assert!(number_after(&os.ask("reboot"), "ready after") < before);
    assert_eq!(tour::pid(&mut os, "shell"), "3");
    let note = fs::read_to_string(disk.path().join(tour::NOTE)).unwrap();
    assert_eq!(os.ask(&format!("cat '{}'", tour::NOTE)), note);
    assert_eq!(os.end_with("poweroff"), Some(0));
}

#[test]
fn lisp_files_as_editors_save_them_and_runaway_programs() {
    let (mut os, disk) = start();
    let deep = "(".repeat(1_000_000);
    for (source, printed) in [
        ("\u{feff}; é\r\n\r\n(display \"a\r\nb\") ; no newline", "a\nb"),
        ("(display 1)\n\n(display 2))", "error: f: line 3: unexpected )"),
        ("(display \"1)", "error: f: missing \" at the end"),
        ("(display 1) (exit) (display 2)", "1"),
        ("(define (f n) (if (> n 0) (f (- n 1)) n)) (display (f 400000))", "0"),
        ("(define (f) (+ 1 (f))) (f)", "error: stack overflow"),
        (
            "(define (f s) (string-length s) (f (string-append s s))) (f \"x\")",
            "error: heap overflow",
        ),
        (&deep, "error: stack overflow"),
    ] {
        fs::write(disk.path().join("f"), source).unwrap();
        os.expect(&[("lisp run f", printed)]);
    }
}

#[test]
fn the_live_heap_does_not_grow() {
    let (mut os, _disk) = start();
    // Ten commands, of which two fail.
    let round = "write f (display 1)\ncat f\nlisp run f\nrm f\ncat f\nspawn gpio 17 1\nnrf send hello\n\
                 nrf recv\nwhat\nls\n";
    os.ask("nrf init");
    let mut live_after = |rounds| {
        os.press(&format!("{}heartbeat off\n", round.repeat(rounds)));
        os.until(&format!("heartbeat off\n{PROMPT}"));
        // The heartbeat comes to rest.
        os.ask("blink 27 3");
        os.ask("ps");
        number_after(&os.ask("ps"), "live heap:")
    };
    let (early, late) = (live_after(10), live_after(990));
    println!("live heap: {early} bytes, then {late}");
    // A sleeping thread holds a few words more or fewer, depending on where it last stopped.
    assert!(early.abs_diff(late) <= 64);
}

#[test]
fn no_keys_crash_the_shell() {
    let pieces = "lisp\n|(|)|(|)| | |'|\"|;|\\|\n|\r|define |lambda |let |cond |if |x|1|-|#t|car |é|\
                  \x1b[|A|\x1b|\x7f|\x01|\x02|\x04|\x15|gpio |nrf |ls |vm fault |99999999999999999999";
    let pieces: Vec<_> = pieces.split('|').map(str::as_bytes).chain([&[0xe2, 0xff][..]]).collect();
    let (mut random, disk) = (fastrand::Rng::with_seed(10), tempdir().unwrap());
    let count = if full() { 300_000 } else { 20_000 };
    let keys: Vec<_> = (0..count).flat_map(|_| *random.choice(&pieces).unwrap()).copied().collect();
    let text = finish(&mut boot("os/Main.hs", disk.path()), &keys).expect_status(0).text();
    for crash in ["supervisor:", "Prelude.", "Non-exhaustive"] {
        assert_eq!(text.lines().find(|line| line.contains(crash)), None);
    }
    assert!(text.matches("error: ").count() > 100 && text.contains("lisp> "));
}
