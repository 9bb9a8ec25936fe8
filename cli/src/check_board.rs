//! `freestd check-board`: the conformance suite. The other end is `templates/conformance.rs.in`.

use std::{
    collections::HashMap,
    env, fs,
    process::{Command, Output, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};

use crate::{
    args::Program,
    board::{Board, Emulator},
    cache, compile,
    image::{FIVE_HOOKS, Image},
    runner,
    runtime::{Runtime, Source},
};

/// The bytes sent to each stream count up from its base. They are not ASCII, so they can be told
/// from the findings and from each other on a board that has one UART for everything.
const BASES: [u8; 2] = [0x80, 0xc0];
const PATTERN_PERIOD: usize = 61;
const PATTERN_SIZE: usize = 4096;

/// How long to watch the clock: past the wrap of 32 bits of nanoseconds where time is real, and of
/// 32 bits at 32768 Hz where an emulator skips idle time.
const WATCH_IN_REAL_TIME: Duration = Duration::from_secs(5);
const WATCH_IN_EMULATED_TIME: Duration = Duration::from_secs(37 * 60 * 60);
const TIMEOUT: Duration = Duration::from_secs(30);

const FAILED: &str = "FAILED";

/// Returns the report, and whether the board passed.
pub(crate) fn run(name: &str) -> Result<(String, bool)> {
    let board = Board::select(name, &Runtime::locate(&Source::own())?.boards()?)?;
    ensure!(board.emulator.is_some(), "`{}` has no emulator to check it on", board.name);
    let image = build(&board, name)?;
    let missing = image.hooks_left_to_default()?;
    let [first, second] = run_twice(&image)?;

    let silent = missing.contains(&"write");
    let lost = if silent { None } else { first.lost_bytes() };
    let mut rows = Vec::new();
    for (hook, default) in FIVE_HOOKS {
        rows.push(match (hook, first.findings.get(hook), &lost) {
            _ if missing.contains(&hook) => (hook, "missing", default),
            ("write", _, Some(fault)) => (hook, FAILED, fault.as_str()),
            ("write", ..) => (hook, "ok", "every byte of both streams arrives, in order"),
            _ if silent || lost.is_some() => (hook, "unchecked", "findings travel through `write`"),
            ("entropy", ..) if first.same_entropy(&second) => {
                (hook, FAILED, "it repeats: two runs gave the same bytes")
            }
            (_, Some((verdict, reason)), _) => (hook, verdict.as_str(), reason.as_str()),
            (_, None, _) => (hook, "unchecked", "the suite did not get this far"),
        });
    }
    let line = |&(hook, verdict, reason): &_| format!("{verdict:9} {hook:9}  {reason}\n");
    let mut report: String = rows.iter().map(line).collect();
    let mut passed = rows.iter().all(|&(_, verdict, _)| verdict != FAILED);
    if let Some(fault) = first.ended_badly().filter(|_| !silent) {
        report += &fault;
        passed = false;
    }
    report +=
        &format!("`{}` {}\n", board.name, if passed { "conforms" } else { "does not conform" });
    Ok((report, passed))
}

fn build(board: &Board, name: &str) -> Result<Image> {
    let skips_idle_time = match &board.emulator {
        Some(Emulator::Qemu(args)) => args.iter().any(|arg| arg.contains("sleep=off")),
        other => matches!(other, Some(Emulator::Rp2040)),
    };
    let watch = if skips_idle_time { WATCH_IN_EMULATED_TIME } else { WATCH_IN_REAL_TIME };
    let source = format!(
        "{}\nconst BASES: [u8; 2] = {BASES:?};\nconst PATTERN_PERIOD: usize = {PATTERN_PERIOD};\n\
         const PATTERN_SIZE: usize = {PATTERN_SIZE};\nconst WATCH_NANOS: u64 = {};\n",
        include_str!("templates/conformance.rs.in"),
        watch.as_nanos(),
    );
    let name_in_cache = format!("conformance/{}", cache::key(&source));
    let dir =
        cache::entry(&name_in_cache, |dir| cache::write(&dir.join("conformance.rs"), &source))?;
    compile::build(&Program {
        path: dir.join("conformance.rs"),
        board: name.into(),
        ..Program::default()
    })
}

/// The second run is there to show entropy that starts from the same state every time.
fn run_twice(image: &Image) -> Result<[Run; 2]> {
    let dir = tempfile::tempdir()?;
    let linked = match image.board.target {
        Some(_) => {
            fs::write(dir.path().join(&image.name), &image.linked)?;
            dir.path().join(&image.name)
        }
        None => image.path.clone(),
    };
    let once = || -> Result<Run> {
        let mut runner = Command::new(env::current_exe()?);
        runner.args(runner::once_arguments(&image.board, TIMEOUT)).arg(&linked);
        Ok(Run::new(runner.stdin(Stdio::null()).output()?))
    };
    thread::scope(|scope| {
        let second = scope.spawn(once);
        Ok([once()?, second.join().expect("running does not panic")?])
    })
}

/// What one run of the suite's program printed.
struct Run {
    output: Output,
    /// The last verdict on each subject, and its reason.
    findings: HashMap<String, (String, String)>,
}

impl Run {
    fn new(output: Output) -> Self {
        let text = String::from_utf8_lossy(&output.stdout);
        // A run that is stopped may end in the middle of a line.
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let findings = lines.filter_map(|line| {
            let mut words = line.strip_prefix('@')?.trim_end().splitn(3, ' ').map(String::from);
            Some((words.next()?, (words.next()?, words.next().unwrap_or_default())))
        });
        Self { findings: findings.collect(), output }
    }

    fn lost_bytes(&self) -> Option<String> {
        BASES.into_iter().zip(["stdout", "stderr"]).find_map(|(base, stream)| {
            let all = self.output.stdout.iter().chain(&self.output.stderr);
            let got: Vec<_> = all.filter(|&byte| byte & 0xc0 == base).copied().collect();
            let sent = (0..PATTERN_SIZE).map(|at| base + (at % PATTERN_PERIOD) as u8);
            let fault = match got.len() {
                ..PATTERN_SIZE => "loses",
                PATTERN_SIZE if got.iter().copied().eq(sent) => return None,
                PATTERN_SIZE => "garbles",
                _ => "repeats",
            };
            Some(format!("it {fault} bytes: of {PATTERN_SIZE} for {stream}, {} arrived", got.len()))
        })
    }

    fn same_entropy(&self, other: &Self) -> bool {
        self.findings.get("sample").is_some_and(|it| other.findings.get("sample") == Some(it))
    }

    /// A slow emulator may run out of time while the clock is watched, and a board with no `exit`
    /// hook always does. Neither is a fault.
    fn ended_badly(&self) -> Option<String> {
        let stopped = match self.output.status.code() {
            Some(0) => return None,
            Some(124) if ["sleep", "end"].iter().any(|it| self.findings.contains_key(*it)) => {
                return None;
            }
            Some(124) => format!("hung for {TIMEOUT:?}"),
            _ => format!("crashed ({})", self.output.status),
        };
        let all = self.output.stdout.iter().chain(&self.output.stderr);
        let text: String =
            all.filter(|byte| byte.is_ascii()).map(|&byte| char::from(byte)).collect();
        let said = text.lines().filter(|line| !line.starts_with('@') && !line.trim().is_empty());
        let said: String = said.map(|line| format!("  {line}\n")).collect();
        Some(format!("the suite {stopped}\n{said}"))
    }
}
