//! Tests on the host, where the binary has real libtest. It still runs once for each test, so that
//! an abort or a hang fails only that one.

use anyhow::{Result, ensure};

use super::{Binary, Outcome, Test, Verdict};

/// Text that libtest links into every test binary.
pub(super) const MARK: &str = "RUST_TEST_THREADS";
/// Text in rustdoc's bundle of doctests, which takes no arguments and isolates each one itself.
pub(super) const DOCTEST_MARK: &str = "RUSTDOC_DOCTEST_RUN_NB_TEST";

pub(super) fn list(binary: &Binary) -> Result<Vec<Test>> {
    let names = |filter| -> Result<Vec<String>> {
        let (status, output) = binary.capture(&["--list", "--format=terse", filter])?;
        ensure!(status == 0, "cannot list the tests (status {status}):\n{output}");
        Ok(output
            .lines()
            .filter_map(|line| line.strip_suffix(": test"))
            .map(String::from)
            .collect())
    };
    let ignored = names("--ignored")?;
    let test =
        |name| Test { ignored: ignored.contains(&name).then(String::new), name, ..Test::default() };
    Ok(names("--include-ignored")?.into_iter().map(test).collect())
}

pub(super) fn run(binary: &Binary, test: &Test, even_if_ignored: bool) -> Result<Outcome> {
    let name = &test.name;
    let mut args = vec!["--exact", name, "--show-output", "--color=never"];
    args.extend(even_if_ignored.then_some("--include-ignored"));
    let (status, output) = binary.capture(&args)?;

    let after_name = output.split_once(&format!("\ntest {name}")).map_or("", |(_, rest)| rest);
    let (suffix, after_dots) = after_name.split_once(" ... ").unwrap_or_default();
    let suffix = if suffix.is_empty() { "" } else { " - should panic" };
    let verdict = match (status, after_dots.lines().next().unwrap_or_default()) {
        _ if !output.contains("\ntest result: ") => {
            let said = output.split_once("running 1 test\n").map_or(&*output, |(_, rest)| rest);
            return Ok(Outcome {
                suffix,
                verdict: Verdict::Failed,
                output: said.to_owned() + &binary.explain(status),
            });
        }
        (0, line) => match line.strip_prefix("ignored") {
            Some(reason) => Verdict::Ignored(reason.trim_start_matches(", ").into()),
            None => Verdict::Passed,
        },
        _ => Verdict::Failed,
    };
    let section = if status == 0 { "\n\nsuccesses:\n" } else { "\n\nfailures:\n" };
    let said = output
        .split_once(&format!("---- {name} stdout ----\n"))
        .and_then(|(_, rest)| rest.rsplit_once(section));
    Ok(Outcome { suffix, verdict, output: portable(said.map_or("", |(said, _)| said), name) })
}

/// Drops the thread id and the hint about backtraces, which no other board has.
fn portable(output: &str, name: &str) -> String {
    let thread = format!("thread '{name}'");
    let lines = output
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    let without_id = |line: &str| {
        let rest = line.strip_prefix(&thread).and_then(|it| it.strip_prefix(" (")?.split_once(')'));
        rest.map_or(line.into(), |(_, rest)| format!("{thread}{rest}"))
    };
    lines.map(without_id).collect()
}
