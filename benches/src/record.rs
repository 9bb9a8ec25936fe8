//! The figures in `recorded.tsv`, overlaid with those of this run.

use std::fs;

use anyhow::{Context, Result};

use crate::{firmware, row::Row, threads, wide};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recorded.tsv");
const HEADER: &str = "work\tby\tinstructions\tworst\tflash\tstack\tfailures\tlasted\n";
/// The checkout's path goes into symbols' names, and so into the order and padding of constants.
const SLACK: f64 = 0.01;

/// The cost of one implementation of a row, above that of the empty program.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    pub(crate) instructions: f64,
    pub(crate) worst: f64,
    pub(crate) flash: f64,
    pub(crate) stack: f64,
    pub(crate) failures: f64,
    /// The calls before the first failure, in a row that may have some.
    pub(crate) lasted: f64,
}

impl Figures {
    /// In the order of [`HEADER`], and rounded as the file has them.
    fn columns(self) -> [f64; 6] {
        let Self { instructions, worst, flash, stack, failures, lasted } = self;
        [instructions, worst, flash, stack, failures, lasted].map(|it| (it * 10.0).round() / 10.0)
    }

    fn from_columns([instructions, worst, flash, stack, failures, lasted]: [f64; 6]) -> Self {
        Self { instructions, worst, flash, stack, failures, lasted }
    }
}

struct Entry {
    work: String,
    by: String,
    figures: Figures,
}

#[derive(Default)]
pub(crate) struct Record {
    entries: Vec<Entry>,
    /// How this run has differed from the file.
    pub(crate) changes: Vec<String>,
}

impl Record {
    pub(crate) fn read() -> Result<Self> {
        Self::parse(&fs::read_to_string(PATH).with_context(|| format!("cannot read {PATH}"))?)
    }

    fn parse(text: &str) -> Result<Self> {
        let entry = |line: &str| {
            let mut cells = line.split('\t');
            let (work, by) = (cells.next()?.into(), cells.next()?.into());
            let numbers: Vec<f64> = cells.map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
            Some(Entry { work, by, figures: Figures::from_columns(numbers.try_into().ok()?) })
        };
        let lines = text.lines().zip(1..).skip(1).filter(|(line, _)| !line.is_empty());
        let entries = lines.map(|(line, number)| {
            entry(line).with_context(|| format!("{PATH}:{number} is not two names and six numbers"))
        });
        Ok(Self { entries: entries.collect::<Result<_>>()?, changes: Vec::new() })
    }

    pub(crate) fn write(&self) -> Result<()> {
        Ok(fs::write(PATH, self.text())?)
    }

    fn text(&self) -> String {
        let line = |Entry { work, by, figures }: &Entry| {
            format!("{work}\t{by}\t{}\n", figures.columns().map(|it| it.to_string()).join("\t"))
        };
        HEADER.to_owned() + &self.entries.iter().map(line).collect::<String>()
    }

    pub(crate) fn get(&self, work: &str, by: &str) -> Option<Figures> {
        self.entries.iter().find(|it| it.work == work && it.by == by).map(|it| it.figures)
    }

    /// Every work that `by` has figures for.
    pub(crate) fn works_of(&self, by: &str) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |it| it.by == by).map(|it| it.work.as_str())
    }

    pub(crate) fn set(&mut self, work: &str, by: &str, figures: Figures) {
        let figures = Figures::from_columns(figures.columns());
        let Some(entry) = self.entries.iter_mut().find(|it| it.work == work && it.by == by) else {
            self.changes.push(format!("{work}, {by}: not recorded"));
            return self.entries.push(Entry { work: work.into(), by: by.into(), figures });
        };
        let pairs = entry.figures.columns().into_iter().zip(figures.columns());
        for (quantity, (old, new)) in HEADER.split_whitespace().skip(2).zip(pairs) {
            if (new - old).abs() > old.abs() * SLACK {
                self.changes.push(format!("{work}, {by}: {quantity} {old}, now {new}"));
            }
        }
        entry.figures = figures;
    }

    /// Makes `cases` all that `by` has, in that order.
    pub(crate) fn set_all(&mut self, by: &str, cases: &[(&str, Figures)]) {
        cases.iter().for_each(|&(work, figures)| self.set(work, by, figures));
        let mut own = Vec::from_iter(self.entries.extract_if(.., |it| it.by == by));
        for (work, _) in cases {
            self.entries.extend(own.extract_if(.., |it| it.work == *work));
        }
        self.changes.extend(own.iter().map(|it| format!("{}, {by}: no longer measured", it.work)));
    }

    /// Puts the entries in the order of `rows`, the wide machines and the firmwares, and drops others.
    pub(crate) fn keep_only(&mut self, rows: &[Row]) {
        let wide = Vec::from_iter(
            wide::recorded_names()
                .chain(firmware::recorded_names())
                .chain(threads::recorded_names()),
        );
        let place = |entry: &Entry| match rows.iter().position(|row| row.title == entry.work) {
            Some(at) => Some((at, rows[at].implementations.iter().position(|&it| it == entry.by)?)),
            None => Some((rows.len(), wide.iter().position(|it| *it == entry.by)?)),
        };
        self.entries.retain(|entry| place(entry).is_some());
        self.entries.sort_by_cached_key(place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_compared_with_the_file_figure_by_figure() {
        let text = format!("{HEADER}a\tx\t10.5\t12\t300\t32\t0\t0\n");
        let mut record = Record::parse(&text.replace('\n', "\r\n")).unwrap();
        let recorded = record.get("a", "x").unwrap();
        record.set("a", "x", Figures { instructions: 10.52, ..recorded });
        assert_eq!((record.changes.len(), record.text()), (0, text));

        record.set("a", "x", Figures { flash: 302.0, ..recorded });
        record.set("a", "x", Figures { flash: 306.0, ..recorded });
        record.set_all("x", &[("b", recorded)]);
        let changes =
            ["a, x: flash 302, now 306", "b, x: not recorded", "a, x: no longer measured"];
        assert_eq!(record.changes, changes);
    }

    #[test]
    fn a_damaged_line_is_named() {
        for line in ["a", "a\tx\t1", "a\tx\t1\t2\t3\t4\t5\tsix", "<<<<<<< HEAD"] {
            let error = Record::parse(&format!("{HEADER}{line}\n")).err().unwrap();
            assert!(error.to_string().contains("recorded.tsv:2"), "{error}");
        }
    }
}
