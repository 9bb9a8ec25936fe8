//! Each pass does its job, as the printed IR shows.

use crate::{folder, succeed};
use std::{fs, process::Command};

fn ir(name: &str, flag: &str, text: &str) -> String {
    let source = folder("passes").join(name);
    fs::write(&source, text).unwrap();
    let output =
        succeed(Command::new(env!("CARGO_BIN_EXE_freecc")).args(["--tacky", flag]).arg(source));
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn each_pass_removes_what_it_should() {
    let cases = [
        ("--fold-constants", "int f(int x) { return x * 1; }", "mul"),
        ("--propagate-copies", "int f(int x) { int y = x, z = y; return z + 1; }", "add.i32 %4"),
        (
            "--eliminate-unreachable-code",
            "int g(void); int f(void) { return 1; return g(); }",
            "call",
        ),
        ("--eliminate-dead-stores", "int f(int x) { int y = x * x; y = 2; return y; }", "mul"),
        (
            "--optimize",
            "static int g(int x) { return x + 1; } int f(int x) { return g(x) * 3; }",
            "call",
        ),
        ("--optimize", "int f(int x) { return x / 7; }", "div"),
        ("--optimize", "int f(int n) { return n ? n * f(n - 1) : 1; }", "call"),
        ("--optimize", "int f(int *p) { *p = 4; return *p; }", "load"),
        (
            "--optimize",
            "struct s { int a; double b; }; double f(double x) { struct s u = {1, x}, v = u; return v.a + v.b; }",
            "store",
        ),
    ];
    for (flag, text, gone) in cases {
        let [before, after] = ["-O0", flag].map(|flag| ir("pass.c", flag, text));
        assert!(before.contains(gone) && !after.contains(gone), "{flag}:\n{before}{after}");
    }
}

#[test]
fn volatile_accesses_all_stay() {
    let text = "int f(void) { volatile int v = 1; v = 2; v; return v + v; }";
    assert_eq!(ir("volatile.c", "--optimize", text).matches(" volatile [").count(), 5);
}
