//! The results as a Markdown table, and the verdict on each target.

use crate::measure::Figures;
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

struct Verdict {
    quantity: &'static str,
    target: Target,
    ours: f64,
    theirs: f64,
}

impl Verdict {
    fn met(&self) -> bool {
        self.ours <= self.target.ratio * self.theirs
    }

    fn describe(&self) -> String {
        let Self { quantity, target: Target { ratio, peer }, ours, theirs } = self;
        let outcome = if self.met() { "met" } else { "**missed**" };
        let achieved = if ours == theirs { 1.0 } else { ours / theirs };
        format!(
            "{quantity} {achieved:.2} of {peer}, target {ratio:.2} ({:.0}): {outcome}",
            ratio * theirs
        )
    }
}

fn verdicts(row: &Row, results: &[Figures]) -> Vec<Verdict> {
    let of = |name| results.iter().find(|figures| figures.implementation == name);
    let verdict = |quantity, target: Option<Target>, figure: fn(&Figures) -> f64| {
        let target = target?;
        let ours = figure(of(FREESTD)?);
        Some(Verdict { quantity, target, ours, theirs: figure(of(target.peer)?) })
    };
    let all = [
        verdict("instructions", row.instructions, |figures| figures.instructions),
        verdict("flash", row.flash, |figures| figures.flash),
        verdict("failures", row.failures, |figures| figures.failures as f64),
    ];
    all.into_iter().flatten().collect()
}

/// The quantities in which `row` misses its target.
pub(crate) fn misses(row: &Row, results: &[Figures]) -> impl Iterator<Item = &'static str> {
    verdicts(row, results).into_iter().filter(|it| !it.met()).map(|it| it.quantity)
}

/// One line for each implementation, with the row's verdicts down the last column.
pub(crate) fn lines(row: &Row, results: &[Figures]) -> String {
    let mut verdicts = verdicts(row, results).into_iter();
    let mut title = Some(row.title);
    let describe = |figures: &Figures| {
        let Figures { implementation, instructions, worst, flash, stack, .. } = figures;
        let title = title.take().unwrap_or_default();
        let verdict = verdicts.next().map(|verdict| verdict.describe()).unwrap_or_default();
        let [instructions, worst, flash, stack] =
            [*instructions, f64::from(*worst), *flash, f64::from(*stack)]
                .map(|figure| format!("{figure:.0}"));
        line([title, implementation, &instructions, &worst, &flash, &stack, &verdict])
    };
    results.iter().map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::Case;

    #[test]
    fn a_target_is_a_ratio_to_the_named_peer() {
        let row = Row::new("", "", |_| Case::default()).instructions(0.5, "core");
        let results = |ours| {
            [(FREESTD, ours), ("itoa", 10.0), ("core", 100.0)].map(
                |(implementation, instructions)| Figures {
                    implementation,
                    instructions,
                    ..Figures::default()
                },
            )
        };
        assert_eq!(misses(&row, &results(50.0)).next(), None);
        assert_eq!(misses(&row, &results(51.0)).next(), Some("instructions"));
        assert!(lines(&row, &results(51.0)).contains("0.51 of core, target 0.50 (50): **missed**"));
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
