//! freestd beside its peers on Cortex-M0, in counted instructions and flash bytes.
//!
//! To add a row, write its program in `guest/src/bin` and describe it in `src/rows`. To add a peer,
//! give the program a `#[cfg(peer = "NAME")]` branch and add the name to the row.
#![forbid(unsafe_code)]

mod build;
mod emulator;
mod measure;
mod page;
mod row;
mod rows;
mod table;

use anyhow::{Result, bail, ensure};

const USAGE: &str = "usage: ./x bench [--check | --record] [--only NAME] [FILTER]...

  FILTER       run the rows whose title or program contains this
  --only NAME  measure just this implementation, such as `freestd`, `plain` or `core`
  --check      fail if a row misses a target that docs/performance.md shows as met
  --record     put the whole table in docs/performance.md";

fn main() -> Result<()> {
    let (mut check, mut record, mut only, mut filters) = (false, false, None, Vec::new());
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--check" => check = true,
            "--record" => record = true,
            "--only" if args.size_hint().0 > 0 => only = args.next(),
            "--help" | "-h" => {
                println!("{USAGE}");
                return Ok(());
            }
            _ if arg.starts_with('-') => bail!("`{arg}` is unknown or lacks its value\n\n{USAGE}"),
            _ => filters.push(arg),
        }
    }
    ensure!(!check || only.is_none(), "targets are ratios to peers, so --check excludes --only");

    ensure!(!record || !check && only.is_none() && filters.is_empty(), "--record goes alone");

    let mut rows = rows::all();
    if check {
        rows.iter_mut().for_each(row::Row::keep_what_targets_name);
        rows.retain(|row| row.implementations.len() > 1);
    }
    if !filters.is_empty() {
        rows.retain(|row| filters.iter().any(|filter| row.matches(filter)));
        ensure!(!rows.is_empty(), "no row matches {filters:?}");
    }
    if let Some(only) = &only {
        rows.iter_mut().for_each(|row| row.implementations.retain(|name| name == only));
        rows.retain(|row| !row.implementations.is_empty());
        ensure!(!rows.is_empty(), "no selected row has an implementation called `{only}`");
    }

    let mut bench = measure::Bench::new()?;
    let page = page::Page::read()?;
    let (mut text, mut regressed) = (table::header(), Vec::new());
    print!("{text}");
    for row in &rows {
        let results = bench.measure(row)?;
        let lines = table::lines(row, &results);
        print!("{lines}");
        text += &lines;
        if table::misses(row, &results).any(|quantity| !page.shows_miss(row.title, quantity)) {
            regressed.push(row.title);
        }
    }
    if record {
        page.replace_table(&text)?;
    }
    ensure!(!check || regressed.is_empty(), "missed a target:\n  {}", regressed.join("\n  "));
    Ok(())
}
