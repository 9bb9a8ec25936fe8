//! Each program of `tests/programs` must print what gcc's build prints, on every back end.
//! What they print does not depend on the size of `long` or of a pointer.

use std::collections::BTreeSet;
use std::fs::File;

use crate::corpus::{Case, check_each, programs, sample};
use crate::{Folder, TARGETS};

/// The exit status, and what was printed.
pub(crate) type Outcome = (i32, String);

pub(crate) fn oracle(folder: &Folder) -> Result<Outcome, String> {
    let built = folder.run(
        "gcc",
        "-std=gnu11 -pedantic-errors -pipe -fno-builtin -fno-use-linker-plugin p.c -o oracle -lm",
    );
    let run = folder.execute("oracle");
    if (0..100).contains(&run.status) {
        Ok((run.status, run.text()))
    } else {
        Err(format!("gcc's build failed: {}", built.stderr))
    }
}

fn outcome(folder: &Folder, target: &str, flags: &str) -> Result<Outcome, String> {
    let built = folder.freecc(&format!("--target {target} {flags} p.c"));
    if built.status != 0 {
        return Err(built.stderr);
    } else if target == "x86-64" {
        let run = folder.execute("p");
        return Ok((run.status, run.text()));
    }
    let mut printed = Vec::new();
    let mut host = bcrun::Host::new(&[][..], &mut printed, std::io::stderr());
    let status = bcrun::run(File::open(folder.path("p")).unwrap(), &["p"], &mut host)
        .map_err(|error| error.to_string())?;
    drop(host);
    Ok((status, String::from_utf8_lossy(&printed).into()))
}

fn compare(case: &Case, flags: &str) -> Result<(), String> {
    let folder = Folder::with(&[]);
    // `bcrun` runs inside this process, whose working directory is not the folder.
    let text = format!("#define FOLDER {:?}\n{}", folder.path(""), case.text);
    std::fs::write(folder.path("p.c"), text).unwrap();
    let expected = oracle(&folder)?;
    let complaint = |target| {
        let why = match outcome(&folder, target, flags) {
            Ok(actual) if actual == expected => return None,
            Ok(actual) => {
                let lines = expected
                    .1
                    .lines()
                    .zip(actual.1.lines().chain(["(nothing)"]))
                    .find(|(a, b)| a != b);
                format!(
                    "status {}, expected {}; first (expected, actual) line {lines:?}",
                    actual.0, expected.0
                )
            }
            Err(why) => why,
        };
        Some(format!("\n  {target}: {why}"))
    };
    let complaints: String = TARGETS.into_iter().filter_map(complaint).collect();
    if complaints.is_empty() { Ok(()) } else { Err(complaints) }
}

#[test]
fn there_are_300_with_different_names() {
    let names: BTreeSet<_> = programs().into_iter().map(|case| case.name).collect();
    assert!(names.len() >= 300 && names.len() == programs().len());
}

#[test]
fn optimised_builds_match_gccs() {
    check_each(&sample(programs(), 60), |case| compare(case, ""));
}

#[test]
fn unoptimised_builds_match_gccs() {
    check_each(&sample(programs(), 10), |case| compare(case, "-O0"));
}

#[test]
fn preprocessed_text_compiles_to_the_same_code() {
    check_each(&sample(programs(), 10), |case| {
        let folder = Folder::with(&[("p.c", &case.text)]);
        let code = |file| folder.freecc(&format!("--tacky {file}")).expect_status(0).text();
        folder.freecc("-E p.c -o p.i").expect_status(0);
        if code("p.c") == code("p.i") { Ok(()) } else { Err("the code differs".into()) }
    });
}
