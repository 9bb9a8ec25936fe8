//! What an image takes, by crate and by symbol.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use anyhow::Result;
use serde::Serialize;

use crate::image::Image;

const SYMBOLS_SHOWN: usize = 30;

#[derive(Serialize)]
pub(crate) struct Report {
    flash: u64,
    ram: u64,
    board: String,
    crates: Vec<Row>,
    symbols: Vec<Row>,
    #[serde(skip)]
    capacity: [Option<u64>; 2],
}

#[derive(Serialize)]
struct Row {
    name: String,
    flash: u64,
    ram: u64,
}

impl Report {
    pub(crate) fn new(image: &Image) -> Result<Self> {
        let footprint = image.footprint()?;
        let mut symbols = Vec::new();
        let mut totals = BTreeMap::<String, (u64, u64)>::new();
        let mut unnamed = (footprint.flash, footprint.ram);
        for symbol in footprint.symbols.iter().filter(|it| it.flash + it.ram > 0) {
            let name = format!("{:#}", rustc_demangle::demangle(&symbol.name));
            let total = totals.entry(crate_of(&name).into()).or_default();
            *total = (total.0 + symbol.flash, total.1 + symbol.ram);
            unnamed =
                (unnamed.0.saturating_sub(symbol.flash), unnamed.1.saturating_sub(symbol.ram));
            symbols.push(Row { name, flash: symbol.flash, ram: symbol.ram });
        }
        totals.insert("(strings, constants and padding)".into(), unnamed);
        let mut crates: Vec<_> =
            totals.into_iter().map(|(name, (flash, ram))| Row { name, flash, ram }).collect();
        for rows in [&mut crates, &mut symbols] {
            rows.sort_by_key(|row| Reverse(row.flash.max(row.ram)));
        }
        let (board, capacity) = (image.board.name.clone(), [image.board.flash, image.board.ram]);
        Ok(Self { flash: footprint.flash, ram: footprint.ram, board, crates, symbols, capacity })
    }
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

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for ((memory, used), capacity) in
            [("flash", self.flash), ("ram", self.ram)].iter().zip(self.capacity)
        {
            let limit = capacity.map(|bytes| format!(" of {bytes}")).unwrap_or_default();
            writeln!(f, "{memory:<5} {used:>9}{limit} bytes")?;
        }
        let largest = &self.symbols[..self.symbols.len().min(SYMBOLS_SHOWN)];
        for (title, rows) in [("crate", &self.crates[..]), ("largest symbols", largest)] {
            writeln!(f, "\n{:>9} {:>9}  {title}", "flash", "ram")?;
            for Row { name, flash, ram } in rows {
                writeln!(f, "{flash:>9} {ram:>9}  {name}")?;
            }
        }
        Ok(())
    }
}

#[test]
fn a_symbol_belongs_to_the_first_crate_in_its_name() {
    assert_eq!(crate_of("hello::main"), "hello");
    assert_eq!(crate_of("<&mut alloc::string::String as core::fmt::Write>::write_str"), "alloc");
    assert_eq!(crate_of("<u32 as core::fmt::Debug>::fmt"), "core");
    assert_eq!(crate_of("memcpy"), "(C names and assembly)");
}
