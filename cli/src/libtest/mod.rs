//! libtest's command line and report, for a binary whose tests each run in a machine of their own.

mod board;
mod host;
mod report;

use std::{
    ffi::OsString,
    io::{self, Read},
    num::NonZero,
    path::Path,
    process::{Command, Stdio},
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use anyhow::Result;
use clap::{Parser, ValueEnum};

use self::report::Report;
use crate::{image::Image, tools};

pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// `#[bench]` makes a test of this name, in a module named after the function.
const BENCHMARK: &str = "::benchmark";
/// What such a test prints before its figures.
const MEASUREMENT: &str = "freestd-bench: ";

/// A test binary, and the way to run it once with given arguments.
pub(crate) struct Binary<'a> {
    pub(crate) image: &'a Image,
    pub(crate) path: &'a Path,
    pub(crate) timeout: Duration,
    /// Whether its tests share a disk, and so must run one at a time.
    pub(crate) in_turn: bool,
    pub(crate) launch: &'a (dyn Fn(&[OsString]) -> Command + Sync),
}

#[derive(Parser)]
#[command(name = "TEST-BINARY", no_binary_name = true, args_override_self = true)]
struct Options {
    /// Run only the tests whose names contain one of these
    filters: Vec<String>,
    /// Leave out the tests whose names contain this
    #[arg(long, value_name = "FILTER")]
    skip: Vec<String>,
    /// Match whole names
    #[arg(long)]
    exact: bool,
    /// Run only the ignored tests
    #[arg(long)]
    ignored: bool,
    /// Run the ignored tests too
    #[arg(long)]
    include_ignored: bool,
    /// List the tests without running them
    #[arg(long)]
    list: bool,
    /// Run only the benchmarks
    #[arg(long)]
    bench: bool,
    /// Show each test's output as it ends
    #[arg(long = "no-capture", alias = "nocapture")]
    no_capture: bool,
    /// Show the output of the tests that pass too
    #[arg(long)]
    show_output: bool,
    /// One character for each test
    #[arg(short, long)]
    quiet: bool,
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// How many tests run at once
    #[arg(long, value_name = "N")]
    test_threads: Option<NonZero<usize>>,
    #[arg(long, hide = true)]
    color: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Pretty,
    Terse,
}

#[derive(Default)]
struct Test {
    name: String,
    /// Its place in the binary's own list.
    index: usize,
    /// With the reason, which may be empty.
    ignored: Option<String>,
    /// With the text that the message must contain, which may be empty.
    should_panic: Option<String>,
    location: String,
}

struct Outcome {
    /// What follows the name in the report.
    suffix: &'static str,
    verdict: Verdict,
    output: String,
}

enum Verdict {
    Passed,
    Failed,
    Ignored(String),
    Measured(String),
}

pub(crate) fn is_harness(image: &Image) -> bool {
    let has = |mark: &str| memchr::memmem::find(&image.linked, mark.as_bytes()).is_some();
    match image.board.target {
        Some(_) => has(board::LIST_HEADER),
        None => has(host::MARK) && !has(host::DOCTEST_MARK),
    }
}

/// Does what libtest would with `args`, and returns the exit status.
pub(crate) fn run(binary: &Binary, args: &[OsString]) -> Result<i32> {
    let options = Options::parse_from(args);
    let on_host = binary.image.board.target.is_none();
    let mut tests = if on_host { host::list(binary)? } else { board::list(binary)? };
    let total = tests.len();
    tests.retain(|test| options.selects(test));
    let mut report = Report::new(&options);
    if options.list {
        report.list(&tests)?;
        return Ok(0);
    }

    let run_one = |test: &Test| {
        let forced = options.ignored || options.include_ignored;
        let mut outcome = if on_host {
            host::run(binary, test, forced)
        } else {
            board::run(binary, test, forced)
        }?;
        if let (Verdict::Passed, Some((_, figures))) =
            (&outcome.verdict, outcome.output.rsplit_once(MEASUREMENT))
        {
            outcome.verdict = Verdict::Measured(figures.lines().next().unwrap_or_default().into());
        }
        anyhow::Ok(outcome)
    };
    // Benchmarks would disturb each other's clocks.
    let cores = thread::available_parallelism().ok().filter(|_| !options.bench);
    let workers =
        options.test_threads.or(cores).filter(|_| !binary.in_turn).map_or(1, NonZero::get);

    report.start(tests.len())?;
    let (senders, receivers): (Vec<_>, Vec<_>) = tests.iter().map(|_| mpsc::channel()).unzip();
    let queue = Mutex::new(tests.iter().zip(senders));
    thread::scope(|scope| {
        for _ in 0..workers.min(tests.len()) {
            scope.spawn(|| {
                let next = || queue.lock().expect("no worker panics").next();
                while next().is_some_and(|(test, sender)| sender.send(run_one(test)).is_ok()) {}
            });
        }
        // In the list's order, so that the report is the same on every run.
        tests
            .iter()
            .zip(receivers)
            .try_for_each(|(test, it)| anyhow::Ok(report.add(test, it.recv()??)?))
    })?;
    Ok(if report.finish(total - tests.len())? { 0 } else { 101 })
}

impl Options {
    fn selects(&self, test: &Test) -> bool {
        let name = self.shown_name(test);
        let matches =
            |filter: &String| if self.exact { name == filter } else { name.contains(filter) };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skip.iter().any(matches)
            && (!self.ignored || test.ignored.is_some())
            && (!self.bench || test.name.ends_with(BENCHMARK))
    }

    fn shown_name<'a>(&self, test: &'a Test) -> &'a str {
        test.name.strip_suffix(BENCHMARK).filter(|_| self.bench).unwrap_or(&test.name)
    }
}

impl Binary<'_> {
    /// Runs the binary once, and returns its status and both its streams in the order written.
    fn capture(&self, args: &[&str]) -> Result<(i32, String)> {
        let (mut reader, writer) = io::pipe()?;
        let args: Vec<_> = args.iter().map(OsString::from).collect();
        let mut child = (self.launch)(&args)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        // A test that prints for ever must not fill this machine's memory.
        const KEPT: u64 = 16 << 20;
        let mut output = Vec::new();
        reader.by_ref().take(KEPT).read_to_end(&mut output)?;
        if io::copy(&mut reader, &mut io::sink())? > 0 {
            output.extend(b"\nnote: output past 16 MiB is left out\n");
        }
        Ok((tools::exit_code(child.wait()?), String::from_utf8_lossy(&output).into()))
    }

    /// Says why a test's process ended with `status`, where its own output may not.
    fn explain(&self, status: i32) -> String {
        match status {
            124 => format!(
                "note: the test ran for more than {:?}; --timeout changes that\n",
                self.timeout
            ),
            _ => format!("note: the test ended with exit status {status}\n"),
        }
    }
}
