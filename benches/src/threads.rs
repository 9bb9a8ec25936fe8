//! Threads, locks and channels: the program in `benches/threads`, which measures Embassy's too.

use anyhow::{Context, Result};

use crate::{
    build,
    record::{Figures, Record},
    row::FREESTD,
    table::outcome,
};

pub(crate) const FILTER: &str = "threads";
const PEER: &str = "embassy";

enum Target {
    None,
    AtMost(f64),
    HalfOfPeer,
}

/// The program's name for each work, the table's, and the target.
const WORKS: [(&str, &str, Target); 7] = [
    ("yield", "a yield between two threads", Target::AtMost(70.0)),
    ("lock", "lock and unlock, uncontended", Target::AtMost(25.0)),
    ("channel", "send and receive, with no blocking", Target::HalfOfPeer),
    ("hand-off", "from a send until a blocked thread has the message", Target::AtMost(250.0)),
    ("round trip", "a request and its reply, each thread blocking", Target::None),
    ("task", "a task wakes and is polled", Target::None),
    ("thread", "bytes of heap for a thread, beside its stack", Target::AtMost(96.0)),
];

pub(crate) fn recorded_names() -> [String; 2] {
    [FREESTD, PEER].map(recorded_name)
}

fn recorded_name(library: &str) -> String {
    format!("{library} {FILTER}")
}

pub(crate) fn measure(record: &mut Record) -> Result<()> {
    let mut command = build::freestd();
    command.current_dir(build::repository().join("benches/threads"));
    command.env("CARGO_TARGET_DIR", build::repository().join("target"));
    for line in
        build::output(command.args(["run", ".", "--board=./board", "--timeout=120"]))?.lines()
    {
        let cells = Vec::from_iter(line.split('\t')).try_into().ok();
        let [work, by, figure]: [&str; 3] =
            cells.with_context(|| format!("the program printed {line:?}"))?;
        record.set(
            work,
            &recorded_name(by),
            Figures { instructions: figure.parse()?, ..Figures::default() },
        );
    }
    Ok(())
}

pub(crate) fn table(record: &Record) -> String {
    let line = |[work, ours, theirs, target]: [&str; 4]| {
        format!("| {work:50} | {ours:>7} | {theirs:>7} | {target} |\n")
    };
    let mut table =
        line(["threads", FREESTD, "Embassy", "target"]) + &line(["---", "--:", "--:", "---"]);
    for (work, title, target) in WORKS {
        let [ours, theirs] =
            recorded_names().map(|by| record.get(work, &by).map(|it| it.instructions));
        let most = match target {
            Target::None => None,
            Target::AtMost(most) => Some(most),
            Target::HalfOfPeer => theirs.map(|theirs| theirs / 2.0),
        };
        let verdict =
            most.zip(ours).map(|(most, ours)| format!("{most}: {}", outcome(ours <= most)));
        let [ours, theirs] =
            [ours, theirs].map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        table += &line([title, &ours, &theirs, &verdict.unwrap_or_default()]);
    }
    table
}
