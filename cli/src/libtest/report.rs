//! What libtest prints.

use std::{
    io::{Result, Write, stdout},
    time::Instant,
};

use super::{Format, Options, Outcome, Test, Verdict};

pub(super) struct Report<'a> {
    options: &'a Options,
    terse: bool,
    started: Instant,
    /// Names, with what each printed.
    passed: Vec<(&'a str, String)>,
    failed: Vec<(&'a str, String)>,
    ignored: usize,
    measured: usize,
}

impl<'a> Report<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let terse = options.format.map_or(options.quiet, |format| format == Format::Terse);
        let (passed, failed) = Default::default();
        Self { options, terse, started: Instant::now(), passed, failed, ignored: 0, measured: 0 }
    }

    pub(super) fn list(&self, tests: &[Test]) -> Result<()> {
        let kind = if self.options.bench { "benchmark" } else { "test" };
        for test in tests {
            writeln!(stdout(), "{}: {kind}", self.options.shown_name(test))?;
        }
        if self.terse {
            return Ok(());
        }
        let gap = if tests.is_empty() { "" } else { "\n" };
        let (tests, benchmarks) =
            if self.options.bench { (0, tests.len()) } else { (tests.len(), 0) };
        writeln!(stdout(), "{gap}{}, {}", count(tests, "test"), count(benchmarks, "benchmark"))
    }

    pub(super) fn start(&self, tests: usize) -> Result<()> {
        writeln!(stdout(), "\nrunning {}", count(tests, "test"))
    }

    pub(super) fn add(&mut self, test: &'a Test, outcome: Outcome) -> Result<()> {
        let (name, Outcome { suffix, verdict, mut output }) =
            (self.options.shown_name(test), outcome);
        if self.options.no_capture {
            write!(stdout(), "{}", std::mem::take(&mut output))?;
        }
        let (mark, words) = match verdict {
            Verdict::Passed => {
                self.passed
                    .push((name, if self.options.show_output { output } else { String::new() }));
                (Some('.'), "ok".into())
            }
            Verdict::Failed => {
                self.failed.push((name, output));
                (Some('F'), "FAILED".into())
            }
            Verdict::Ignored(reason) => {
                self.ignored += 1;
                (
                    Some('i'),
                    if reason.is_empty() { "ignored".into() } else { format!("ignored, {reason}") },
                )
            }
            Verdict::Measured(figures) => {
                self.measured += 1;
                (None, format!("bench: {figures}"))
            }
        };
        match mark.filter(|_| self.terse) {
            Some(mark) => write!(stdout(), "{mark}").and_then(|()| stdout().flush()),
            None => writeln!(stdout(), "test {name}{suffix} ... {words}"),
        }
    }

    /// Prints the summary, and returns whether nothing failed.
    pub(super) fn finish(self, filtered_out: usize) -> Result<bool> {
        let Self { passed, failed, ignored, measured, .. } = &self;
        if self.options.show_output {
            section("successes", passed)?;
        }
        if !failed.is_empty() {
            section("failures", failed)?;
        }
        writeln!(
            stdout(),
            "\ntest result: {}. {} passed; {} failed; {ignored} ignored; {measured} measured; \
             {filtered_out} filtered out; finished in {:.2}s\n",
            if failed.is_empty() { "ok" } else { "FAILED" },
            passed.len(),
            failed.len(),
            self.started.elapsed().as_secs_f64(),
        )?;
        Ok(failed.is_empty())
    }
}

fn section(title: &str, tests: &[(&str, String)]) -> Result<()> {
    let said = tests.iter().filter(|(_, output)| !output.is_empty());
    let said: String =
        said.map(|(name, output)| format!("---- {name} stdout ----\n{output}\n")).collect();
    let gap = if said.is_empty() { "" } else { "\n" };
    let names: String = tests.iter().map(|(name, _)| format!("    {name}\n")).collect();
    write!(stdout(), "\n{title}:\n{gap}{said}\n{title}:\n{names}")
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
