//! The recorded table in `docs/performance.md`.

use std::{fs, ops::Range};

use anyhow::{Context, Result};

use crate::table;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");

pub(crate) struct Page {
    text: String,
    table: Range<usize>,
}

impl Page {
    pub(crate) fn read() -> Result<Self> {
        Self::parse(fs::read_to_string(PATH)?)
            .context("docs/performance.md has no table of results")
    }

    fn parse(text: String) -> Option<Self> {
        let start = text.find(&table::header())?;
        let len = text[start..].find("\n\n")? + 1;
        Some(Self { text, table: start..start + len })
    }

    /// Whether the page already says that the row `title` misses its target for `quantity`.
    pub(crate) fn shows_miss(&self, title: &str, quantity: &str) -> bool {
        let mut current = "";
        self.text[self.table.clone()].lines().any(|line| {
            let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
            let [work, .., verdict] = cells[..] else { return false };
            current = if work.is_empty() { current } else { work };
            current == title && verdict.starts_with(quantity) && verdict.ends_with("**missed**")
        })
    }

    pub(crate) fn replace_table(mut self, table: &str) -> Result<()> {
        self.text.replace_range(self.table, table);
        Ok(fs::write(PATH, self.text)?)
    }
}

#[test]
fn a_recorded_miss_excuses_only_its_own_row_and_quantity() {
    let rows =
        "| a | x | instructions: met |\n|  | y | flash: **missed** |\n| b | x | flash: met |\n\n";
    let page = Page::parse(table::header() + rows).unwrap();
    assert!(page.shows_miss("a", "flash"));
    assert!(!page.shows_miss("a", "instructions") && !page.shows_miss("b", "flash"));
}
