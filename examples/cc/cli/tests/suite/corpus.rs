//! Files of many small programs. A line `//// NAME` starts each, and all share what comes before the first.

use std::fs;
use std::path::Path;

pub(crate) struct Case {
    pub name: String,
    /// What follows ` => ` in its heading.
    pub note: String,
    pub text: String,
}

pub(crate) fn split(file: &Path) -> Vec<Case> {
    let text = format!("\n{}", fs::read_to_string(file).unwrap().trim_end());
    let mut parts = text.split("\n//// ");
    let shared = parts.next().unwrap().trim_start();
    let case = |part: &str| {
        let (heading, body) = part.split_once('\n').unwrap();
        let (name, note) = heading.split_once(" => ").unwrap_or((heading, ""));
        Case { name: name.into(), note: note.into(), text: format!("{shared}\n{body}\n") }
    };
    parts.map(case).collect()
}

/// Every valid program, in a fixed order.
pub(crate) fn programs() -> Vec<Case> {
    let mut files: Vec<_> = fs::read_dir(crate::fixture("programs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files.iter().flat_map(|file| split(file)).collect()
}

/// All of `cases` in a full run, and otherwise a seeded choice of `count`.
pub(crate) fn sample(cases: Vec<Case>, count: usize) -> Vec<Case> {
    if freestd_compat_tests::full() {
        cases
    } else {
        fastrand::Rng::with_seed(11).choose_multiple(cases, count)
    }
}

/// Fails with every complaint that `check` makes.
pub(crate) fn check_each(cases: &[Case], check: impl Fn(&Case) -> Result<(), String>) {
    let complaints: Vec<_> = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}", case.name, check(case).err()?)))
        .collect();
    assert!(
        complaints.is_empty(),
        "{} of {} failed:\n{}",
        complaints.len(),
        cases.len(),
        complaints.join("\n")
    );
}
