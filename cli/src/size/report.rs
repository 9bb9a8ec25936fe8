//! What an image takes, by crate and by symbol. As JSON, this is the saved form too.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write};

use serde::{Deserialize, Serialize};

use super::graph::{Graph, Item};
use crate::board::Board;

pub(super) const ROWS_SHOWN: usize = 30;
const RETAINERS_SHOWN: usize = 15;
/// The crate of whatever has no symbol.
pub(super) const UNNAMED: &str = "(strings, constants and padding)";

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) flash: u64,
    pub(super) ram: u64,
    pub(super) board: String,
    pub(super) crates: Vec<Total>,
    /// Largest first. Every byte is in exactly one.
    pub(super) symbols: Vec<Symbol>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Total {
    pub(super) name: String,
    pub(super) flash: u64,
    pub(super) ram: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Symbol {
    pub(super) name: String,
    #[serde(rename = "crate")]
    pub(super) owner: String,
    pub(super) flash: u64,
    pub(super) ram: u64,
    pub(super) retains: u64,
    /// An index into the report's symbols.
    pub(super) linked_by: Option<usize>,
    pub(super) is_entry: bool,
}

impl Report {
    pub(super) fn new(graph: &Graph, board: &str) -> Self {
        let mut order = Vec::from_iter(0..graph.items.len());
        order.sort_by_key(|&at| Reverse(graph.items[at].flash.max(graph.items[at].ram)));
        let mut place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| place[old] = new);

        let reasons = graph.reasons();
        let mut symbols = Vec::from_iter(order.iter().map(|&at| {
            let Item { name, is_symbol, flash, ram } = &graph.items[at];
            Symbol {
                name: name.clone(),
                owner: if *is_symbol { crate_of(name) } else { UNNAMED }.into(),
                flash: *flash,
                ram: *ram,
                retains: reasons[at].retains,
                linked_by: reasons[at].linked_by.map(|from| place[from]),
                is_entry: false,
            }
        }));
        graph.entry_points.iter().for_each(|&at| symbols[place[at]].is_entry = true);

        let crates = totals(&symbols, |symbol| &symbol.owner);
        let (flash, ram) = crates.iter().fold((0, 0), |sum, it| (sum.0 + it.flash, sum.1 + it.ram));
        Self { flash, ram, board: board.into(), crates, symbols }
    }

    /// A program for the host is linked with none.
    pub(super) fn has_references(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.linked_by.is_some())
    }

    pub(super) fn text(&self, board: &Board) -> String {
        let mut text = String::new();
        for (memory, used, capacity) in
            [("flash", self.flash, board.flash), ("ram", self.ram, board.ram)]
        {
            let limit = capacity.map(|bytes| format!(" of {bytes}")).unwrap_or_default();
            _ = writeln!(text, "{memory:<5} {used:>9}{limit} bytes");
        }
        let crates = self.crates.iter().map(|it| (it.flash, it.ram, it.name.as_str()));
        text += &table(["flash", "ram", "crate"], crates);

        let (largest, rest) = self.symbols.split_at(self.symbols.len().min(ROWS_SHOWN));
        let others = format!("({} more)", rest.len());
        let (flash, ram) = rest.iter().fold((0, 0), |sum, it| (sum.0 + it.flash, sum.1 + it.ram));
        let rows = largest.iter().map(|it| (it.flash, it.ram, it.name.as_str()));
        let rows = rows.chain((!rest.is_empty()).then_some((flash, ram, others.as_str())));
        text += &table(["flash", "ram", "largest symbols"], rows);

        if self.has_references() {
            let mut retainers =
                Vec::from_iter(self.symbols.iter().filter(|it| it.retains > it.flash));
            retainers.sort_by_key(|it| Reverse(it.retains));
            let rows = retainers.iter().map(|it| (it.retains, it.flash, it.name.as_str()));
            let title = "with all that is linked only through it";
            text += &table(["retains", "own", title], rows.take(RETAINERS_SHOWN));
        }
        text
    }
}

/// The sums for each `key`, largest first.
pub(super) fn totals(symbols: &[Symbol], key: impl Fn(&Symbol) -> &str) -> Vec<Total> {
    let mut sums = BTreeMap::<&str, (u64, u64)>::new();
    for symbol in symbols {
        let sum = sums.entry(key(symbol)).or_default();
        *sum = (sum.0.saturating_add(symbol.flash), sum.1.saturating_add(symbol.ram));
    }
    let totals =
        sums.into_iter().map(|(name, (flash, ram))| Total { name: name.into(), flash, ram });
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|it| Reverse(it.flash.max(it.ram)));
    totals
}

/// Two columns of figures and one of names, after an empty line.
pub(super) fn table<N: std::fmt::Display>(
    [first, second, title]: [&str; 3],
    rows: impl Iterator<Item = (N, N, impl AsRef<str>)>,
) -> String {
    let mut text = format!("\n{first:>9} {second:>9}  {title}\n");
    for (first, second, name) in rows {
        // A name is the program's to choose, and must not drive the terminal.
        let name = name.as_ref().replace(char::is_control, "\u{fffd}");
        _ = writeln!(text, "{first:>9} {second:>9}  {name}");
    }
    text
}

/// The first crate in a demangled name. Of `<u32 as core::fmt::Debug>::fmt`, that is `core`.
fn crate_of(name: &str) -> &str {
    match name.split_once("::") {
        Some((head, _)) => {
            head.rsplit(|it: char| !it.is_alphanumeric() && it != '_').find(|it| !it.is_empty())
        }
        None => None,
    }
    .unwrap_or("(C names and assembly)")
}

#[test]
fn a_symbol_belongs_to_the_first_crate_in_its_name() {
    assert_eq!(crate_of("hello::main"), "hello");
    assert_eq!(crate_of("<&mut alloc::string::String as core::fmt::Write>::write_str"), "alloc");
    assert_eq!(crate_of("<u32 as core::fmt::Debug>::fmt"), "core");
    assert_eq!(crate_of("memcpy"), "(C names and assembly)");
}
