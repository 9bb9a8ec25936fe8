//! `--why`: the chains of references that link a symbol or a crate.

use std::{cmp::Reverse, iter};

use anyhow::{Result, ensure};

use super::report::{Report, table};

const CHAINS_SHOWN: usize = 5;

pub(super) fn explain(report: &Report, wanted: &str) -> Result<String> {
    let (board, symbols) = (&report.board, &report.symbols);
    ensure!(report.has_references(), "--why needs a bare board, and `{board}` is not one");
    let matches = matching(report, wanted);
    ensure!(matches.contains(&true), "no crate or symbol in the program is named like `{wanted}`");

    // The ways in are the matches that no other match leads to.
    let chain = |at| iter::successors(Some(at), |&at: &usize| symbols[at].linked_by);
    let found = Vec::from_iter((0..symbols.len()).filter(|&at| matches[at]));
    let flash: u64 = found.iter().map(|&at| symbols[at].flash).sum();
    let mut text =
        format!("`{wanted}` matches {} of the symbols, with {flash} bytes of flash\n", found.len());
    let mut ways_in = found;
    ways_in.retain(|&at| !chain(at).skip(1).any(|earlier| matches[earlier]));
    ways_in.sort_by_key(|&at| Reverse(symbols[at].retains));

    for &end in ways_in.iter().take(CHAINS_SHOWN) {
        let links = Vec::from_iter(chain(end).map(|at| &symbols[at]));
        let title = match links.last().is_some_and(|root| root.is_entry) {
            true => "from the entry point",
            false => "from what the linker is told to keep, such as a handler",
        };
        let rows = links.iter().rev().enumerate().map(|(depth, it)| {
            (it.retains, it.flash, format!("{}{}", if depth == 0 { "" } else { "-> " }, it.name))
        });
        text += &table(["retains", "own", title], rows);
    }
    if let Some(more @ 1..) = ways_in.len().checked_sub(CHAINS_SHOWN) {
        text += &format!("\nand {more} more, which retain less; a longer name picks one\n");
    }
    Ok(text)
}

/// The symbols of the crate, or else those of exactly that name, or else those that contain it.
fn matching(report: &Report, wanted: &str) -> Vec<bool> {
    let (as_crate, lowercase) = (wanted.replace('-', "_"), wanted.to_lowercase());
    let symbols = report.symbols.iter();
    let attempts: [Vec<bool>; 3] = [
        symbols.clone().map(|it| it.owner == as_crate).collect(),
        symbols.clone().map(|it| it.name == wanted).collect(),
        symbols.map(|it| it.name.to_lowercase().contains(&lowercase)).collect(),
    ];
    attempts.into_iter().find(|matches| matches.contains(&true)).unwrap_or_default()
}
