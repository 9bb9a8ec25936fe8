//! The `test` crate that rustc's `#[test]` expands to. The types are those that rustc names.
//!
//! The `freestd` command does the rest of libtest's work: it asks for the list, then starts the
//! board afresh for each test. With no command attached, as on hardware, the tests run in turn.
#![allow(missing_docs)]

use std::process::{ExitCode, Termination, exit};

pub use self::{TestFn::*, TestName::*};

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

pub struct TestDesc {
    pub name: TestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub should_panic: ShouldPanic,
    pub compile_fail: bool,
    pub no_run: bool,
    pub test_type: TestType,
}

pub enum TestName {
    StaticTestName(&'static str),
}

pub enum TestFn {
    /// Returns whether the test succeeded.
    StaticTestFn(fn() -> bool),
}

pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub fn assert_test_result<T: Termination>(result: T) -> bool {
    result.report() == ExitCode::SUCCESS
}

/// rustc calls this one under `-Zpanic-abort-tests`.
pub use test_main_static as test_main_static_abort;

pub fn test_main_static(tests: &[&TestDescAndFn]) {
    // On the stack, so that a test starts with an untouched heap.
    let mut buf = [0; 384];
    std::__freestd::hooks::args(&mut buf);
    let mut args = buf.split(|&byte| byte == 0).skip(1);
    match args.next() {
        Some(b"--freestd-list") => list(tests),
        Some(b"--freestd-run") => {
            let digits = args.next().unwrap_or_default().iter();
            let index = digits.fold(0, |index, digit| index * 10 + usize::from(digit - b'0'));
            let StaticTestFn(test) = tests[index].testfn;
            let succeeded = test();
            print!("\0freestd-returned");
            exit(if succeeded { 0 } else { 1 })
        }
        _ => run_in_turn(tests),
    }
}

fn list(tests: &[&TestDescAndFn]) {
    print!("freestd-tests-1\0");
    for TestDescAndFn { desc, .. } in tests {
        let &TestDesc {
            name: StaticTestName(name),
            ignore,
            source_file,
            start_line,
            start_col,
            ..
        } = desc;
        let (should_panic, expected) = match desc.should_panic {
            ShouldPanic::No => (false, ""),
            ShouldPanic::Yes => (true, ""),
            ShouldPanic::YesWithMessage(text) => (true, text),
        };
        let reason = desc.ignore_message.unwrap_or_default();
        print!("{name}\0{ignore}\0{reason}\0{should_panic}\0{expected}\0");
        print!("{source_file}:{start_line}:{start_col}\0");
    }
}

/// Nothing unwinds, so the first failure ends the run, and a test that should panic cannot run.
fn run_in_turn(tests: &[&TestDescAndFn]) {
    let mut passed = 0;
    for TestDescAndFn { desc, testfn: StaticTestFn(test) } in tests {
        let StaticTestName(name) = desc.name;
        print!("test {name} ... ");
        if desc.ignore || !matches!(desc.should_panic, ShouldPanic::No) {
            println!("ignored");
        } else if test() {
            println!("ok");
            passed += 1;
        } else {
            println!("FAILED");
            exit(101);
        }
    }
    println!("\ntest result: ok. {passed} passed; 0 failed; {} ignored", tests.len() - passed);
}
