//! `--against`: how one build differs from another.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write};

use serde::Serialize;

use super::report::{ROWS_SHOWN, Report, Symbol, UNNAMED, table, totals};

/// Each figure is the new one less the old. Each list adds up to the totals.
#[derive(Serialize)]
pub(super) struct Change {
    flash: i128,
    ram: i128,
    crates: Vec<Row>,
    symbols: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    flash: i128,
    ram: i128,
    /// `new`, `gone` or `changed`.
    status: &'static str,
}

impl Change {
    pub(super) fn between(old: &Report, new: &Report) -> Self {
        Self {
            flash: i128::from(new.flash) - i128::from(old.flash),
            ram: i128::from(new.ram) - i128::from(old.ram),
            crates: rows(old, new, |it| &it.owner),
            // What has no symbol cannot be followed from one build to the next.
            symbols: rows(old, new, |it| if it.owner == UNNAMED { UNNAMED } else { &it.name }),
        }
    }

    pub(super) fn text(&self, old: &Report, new: &Report) -> String {
        let mut text = String::new();
        for (memory, old, new, change) in
            [("flash", old.flash, new.flash, self.flash), ("ram", old.ram, new.ram, self.ram)]
        {
            _ = writeln!(text, "{memory:<5} {old:>9} -> {new} bytes, {change:+}");
        }
        for (title, rows) in [("crate", &self.crates), ("symbol", &self.symbols)] {
            let (largest, rest) = rows.split_at(rows.len().min(ROWS_SHOWN));
            let (flash, ram) =
                rest.iter().fold((0, 0), |sum, it| (sum.0 + it.flash, sum.1 + it.ram));
            let lines = largest.iter().map(|it| match it.status {
                "changed" => (it.flash, it.ram, it.name.clone()),
                status => (it.flash, it.ram, format!("{} ({status})", it.name)),
            });
            let others = (!rest.is_empty()).then(|| (flash, ram, format!("({} more)", rest.len())));
            let signed = |(flash, ram, name)| (format!("{flash:+}"), format!("{ram:+}"), name);
            if !rows.is_empty() {
                text += &table(["flash", "ram", title], lines.chain(others).map(signed));
            }
        }
        text
    }
}

fn rows(old: &Report, new: &Report, key: impl Fn(&Symbol) -> &str) -> Vec<Row> {
    let mut sides = BTreeMap::<String, [Option<(i128, i128)>; 2]>::new();
    for (side, report) in [old, new].into_iter().enumerate() {
        for total in totals(&report.symbols, &key) {
            sides.entry(total.name).or_default()[side] =
                Some((total.flash.into(), total.ram.into()));
        }
    }
    let changed = sides.into_iter().filter(|(_, [old, new])| old != new);
    let mut rows = Vec::from_iter(changed.map(|(name, [old, new])| {
        let status = match (old, new) {
            (None, _) => "new",
            (_, None) => "gone",
            _ => "changed",
        };
        let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
        Row { name, flash: new.0 - old.0, ram: new.1 - old.1, status }
    }));
    rows.sort_by_key(|row| Reverse(row.flash.abs().max(row.ram.abs())));
    rows
}
