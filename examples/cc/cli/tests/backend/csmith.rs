//! Programs from csmith.

use crate::{check_all, disagreements, folder, full, oracle, pass_flags, succeed};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    process::Command,
    sync::LazyLock,
};

const OPTIONS: &str =
    "--concise --no-packed-struct --max-funcs 4 --max-block-depth 4 --max-array-len-per-dim 5";
/// A program of fewer bytes does too little to count.
const SMALLEST: usize = 6000;

/// Where programs and gcc's results are kept, named after all that they depend on.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = succeed(csmith().arg("--version")).unwrap().stdout;
    let mut hasher = DefaultHasher::new();
    (version, OPTIONS, SMALLEST, include_str!("csmith.h")).hash(&mut hasher);
    folder(&format!("csmith-{:x}", hasher.finish()))
});

/// csmith, which leaves a file in its working directory.
fn csmith() -> Command {
    let mut command = Command::new("csmith");
    command.current_dir(folder("csmith"));
    command
}

pub(crate) fn includes() -> Vec<String> {
    vec![
        concat!("-I", env!("CARGO_MANIFEST_DIR"), "/tests/backend").into(),
        "-I/usr/include/csmith".into(),
    ]
}

/// Drops the suffix `L` but not `LL`. The program then means on every target what it meant on a
/// 32-bit one, so one build by gcc speaks for all three.
fn without_long(text: &str) -> String {
    let words =
        text.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let is_long =
        |word: &str| word.starts_with(|first: char| first.is_ascii_digit()) && !word.contains("LL");
    words.map(|word| if is_long(word) { word.replace('L', "") } else { word.into() }).collect()
}

/// The program for a case, and what it prints: the first of the case's seeds that ends.
pub(crate) fn program(case: u64) -> (PathBuf, Vec<u8>) {
    let source = CACHE.join(format!("{case}.c"));
    let cached = source.with_extension("txt");
    let generate = |seed: u64| {
        let output = succeed(csmith().args(OPTIONS.split(' ')).args(["--seed", &seed.to_string()]));
        let text = output.ok().filter(|output| output.stdout.len() >= SMALLEST)?.stdout;
        fs::write(&source, without_long(&String::from_utf8(text).unwrap())).unwrap();
        oracle(&source, &includes()).ok().inspect(|printed| fs::write(&cached, printed).unwrap())
    };
    let printed = fs::read(&cached).ok().filter(|printed| !printed.is_empty());
    let printed = printed.or_else(|| (100 * case..100 * (case + 1)).find_map(generate));
    (source, printed.expect("one of a hundred programs ends"))
}

#[test]
fn csmith_programs_agree_with_gcc() {
    check_all(if full() { 1000 } else { 16 }, |case| {
        let (source, expected) = program(case);
        let mut complaints = disagreements(&source, &includes(), &expected);
        if let [flag] = &pass_flags(case)[..] {
            complaints.extend(disagreements(
                &source,
                &[includes(), vec![flag.clone()]].concat(),
                &expected,
            ));
        }
        complaints
    });
}
