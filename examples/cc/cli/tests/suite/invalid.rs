//! Each program of `tests/invalid.c` must be rejected with the words in its heading, at the line
//! marked `//!` or else at its last.

use crate::corpus::{Case, check_each, sample, split};
use crate::{Folder, fixture};

fn cases() -> Vec<Case> {
    let cases = split(&fixture("invalid.c"));
    assert!(cases.len() >= 150);
    cases
}

#[test]
fn each_is_rejected_at_its_line_and_leaves_nothing() {
    check_each(&cases(), |case| {
        let folder = Folder::with(&[("bad.c", &case.text)]);
        let lines: Vec<_> = case.text.lines().collect();
        let index = lines.iter().position(|line| line.ends_with("//!")).unwrap_or(lines.len() - 1);
        let run = folder.freecc("bad.c");
        let (message, excerpt) = run.stderr.split_once('\n').unwrap_or_default();
        let right = message.starts_with(&format!("bad.c:{}:", index + 1))
            && message.contains(&case.note)
            && excerpt.contains(lines[index]);
        if run.status == 1 && right && folder.listing() == "bad.c" {
            Ok(())
        } else {
            Err(format!("status {}: {}", run.status, run.stderr))
        }
    });
}

#[test]
fn gcc_rejects_each_too() {
    check_each(&sample(cases(), 40), |case| {
        let run = Folder::with(&[("bad.c", &format!("int first;{}", case.text))])
            .run("gcc", "-std=c11 -pedantic-errors -S bad.c");
        if run.status == 1 { Ok(()) } else { Err("gcc accepts it".into()) }
    });
}

#[test]
fn what_is_not_supported_says_so() {
    for text in [
        "void f(int n) { int a[n]; }",
        "double _Complex z;",
        "_Atomic int n;",
        "_Thread_local int n;",
        "void f(void) { __asm__(\"nop\"); }",
        "__attribute__((constructor)) void f(void) {}",
    ] {
        Folder::with(&[("p.c", text)])
            .freecc("-c p.c")
            .expect_status(1)
            .expect_in_stderr("not supported");
    }
}
