//! Thumb executables on the emulated Pico, whose core owes nothing to `bcrun`'s simulator.

use crate::{compile, csmith, folder, full, oracle, stress};
use std::fs;

#[test]
fn executables_run_on_the_pico() {
    let (mut input, mut expected) = (Vec::new(), Vec::new());
    let mut add = |source: &std::path::Path, target, printed: &[u8]| {
        let executable = fs::read(compile(source, target, &csmith::includes()).unwrap()).unwrap();
        input.extend(executable);
        expected.extend(printed);
    };
    for case in 1000..if full() { 1012 } else { 1002 } {
        let (source, printed) = csmith::program(case);
        add(&source, "thumb", &printed);
    }
    let source = folder("pico").join("stress.c");
    fs::write(&source, stress::program(1000).replace("[40000]", "[900]")).unwrap();
    let printed = oracle(&source, &[]).unwrap();
    add(&source, "thumb", &printed);
    add(&source, "bytecode", &printed);
    let mut runner = freestd_compat_tests::command(
        "run",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/backend/on-board"),
        "pico",
    );
    freestd_compat_tests::finish(&mut runner, &input)
        .expect_status(0)
        .expect_stdout(&String::from_utf8(expected).unwrap());
}
