//! The table of rows, as Markdown that also reads well in a terminal.

use crate::record::{Figures, Record};
use crate::row::{FREESTD, Row, Target};

pub(crate) fn header() -> String {
    line(["work", "by", "instructions", "worst", "flash", "stack", "targets"])
        + &line(["---", "---", "--:", "--:", "--:", "--:", "---"])
}

fn line([work, by, instructions, worst, flash, stack, targets]: [&str; 7]) -> String {
    format!(
        "| {work:60} | {by:11} | {instructions:>12} | {worst:>7} | {flash:>6} | {stack:>5} | {targets} |\n"
    )
}

pub(crate) fn outcome(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

fn verdicts(row: &Row, record: &Record) -> Vec<String> {
    let both = |target: Option<Target>, figure: fn(Figures) -> f64| {
        let of = |name| record.get(row.title, name).map(figure);
        Some((of(FREESTD)?, of(target?.peer)?, target?))
    };
    let ratio = |quantity, target, figure| {
        let (ours, theirs, Target { ratio, peer }) = both(target, figure)?;
        let (most, achieved) = (ratio * theirs, ours / theirs);
        let outcome = outcome(ours <= most);
        Some(format!(
            "{quantity} {achieved:.2} of {peer}, target {ratio:.2} ({most:.0}): {outcome}"
        ))
    };
    let failures = || {
        let (ours, theirs, Target { peer, .. }) = both(row.failures, |it| it.failures)?;
        let (our_first, their_first, _) = both(row.failures, |it| it.lasted)?;
        let outcome = outcome(our_first >= their_first);
        Some(format!(
            "steps to the first failure {our_first}, {peer} {their_first}: {outcome}; \
             failures {ours}, {peer} {theirs}"
        ))
    };
    let all = [
        ratio("instructions", row.instructions, |it| it.instructions),
        ratio("flash", row.flash, |it| it.flash),
        failures(),
    ];
    all.into_iter().flatten().collect()
}

/// One line for each implementation, with the row's verdicts down the last column.
pub(crate) fn lines(row: &Row, record: &Record) -> String {
    let mut verdicts = verdicts(row, record).into_iter();
    let mut title = Some(row.title);
    let describe = |&implementation: &&str| {
        let Figures { instructions, worst, flash, stack, .. } =
            record.get(row.title, implementation)?;
        let [instructions, worst, flash, stack] =
            [instructions, worst, flash, stack].map(|figure| format!("{figure:.0}"));
        let (title, verdict) =
            (title.take().unwrap_or_default(), verdicts.next().unwrap_or_default());
        Some(line([title, implementation, &instructions, &worst, &flash, &stack, &verdict]))
    };
    row.implementations.iter().filter_map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::Case;

    #[test]
    fn a_target_is_a_ratio_to_the_named_peer() {
        let row = Row::new("", "", |_| Case::default()).instructions(0.5, "core");
        let shown = |ours| {
            let mut record = Record::default();
            for (by, instructions) in [(FREESTD, ours), ("itoa", 10.0), ("core", 100.0)] {
                record.set("", by, Figures { instructions, ..Figures::default() });
            }
            lines(&row, &record)
        };
        assert!(shown(50.0).contains("0.50 of core, target 0.50 (50): met"));
        assert!(shown(51.0).contains("0.51 of core, target 0.50 (50): **missed**"));
    }

    #[test]
    fn every_target_names_a_peer_of_its_row() {
        for row in crate::rows::all() {
            for target in [row.instructions, row.flash, row.failures].into_iter().flatten() {
                assert!(row.implementations.contains(&target.peer), "{}", row.title);
            }
        }
    }
}
