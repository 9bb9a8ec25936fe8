//! Programs print what they print under GHC.

use crate::{freehs, programs, recorded};
use std::{fs::File, path::Path, process::Stdio};

/// What the program printed, in the form that `scripts/haskell-oracle` records, and its errors.
fn transcript(program: &Path) -> (String, String) {
    let input = File::open(program.with_extension("in")).map_or(Stdio::null(), Stdio::from);
    let output = freehs("run", program).stdin(input).output().unwrap();
    let mut transcript = String::from_utf8_lossy(&output.stdout).into_owned();
    if !output.status.success() {
        transcript += &format!("[exit status {}]\n", output.status.code().unwrap_or(-1));
    }
    (transcript, String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn programs_print_what_ghc_prints() {
    let programs = programs("programs");
    assert!(programs.len() >= 80);
    let mut failures = String::new();
    for program in programs {
        let (expected, (found, errors)) = (recorded(&program, "out"), transcript(&program));
        if found != expected {
            let same = expected.lines().zip(found.lines()).take_while(|(a, b)| a == b).count();
            let (expected, found) = (expected.lines().nth(same), found.lines().nth(same));
            failures += &format!(
                "{}, line {}\n   GHC: {expected:?}\nfreehs: {found:?}\n{errors}\n",
                program.display(),
                same + 1
            );
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
