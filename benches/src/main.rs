//! Measures freestd beside its peers, and keeps the recorded figures and their page up to date.
//!
//! To add a row, write its program in `guest/src/bin` and describe it in `src/rows`. To add a peer,
//! give the program a `#[cfg(peer = "NAME")]` branch and add the name to the row. To add a wide
//! case, write it in `wide/src/cases.rs`.
#![forbid(unsafe_code)]

mod build;
mod chart;
mod emulator;
mod firmware;
mod measure;
mod page;
mod record;
mod row;
mod rows;
mod table;
mod threads;
mod wide;

use anyhow::{Result, bail, ensure};

use crate::{record::Record, row::FREESTD};

const USAGE: &str = "usage: ./x bench [--check | --record] [--only NAME] [FILTER]...

  FILTER       run the rows whose title or program contains this, or a machine's wide cases:
               `wide` for all, or `wide-m0`, `wide-rv32`, `wide-pizero`, `wide-wasm`;
               `firmware`, the whole programs; or `threads`
  --only NAME  measure just this implementation, such as `freestd`, `plain` or `core`
  --check      measure freestd, and fail if a figure is over 1% from the recorded one
  --record     keep what is measured in benches/recorded.tsv and docs/performance.md";

#[derive(Default)]
struct Options {
    check: bool,
    record: bool,
    only: Option<String>,
    filters: Vec<String>,
}

impl Options {
    /// `None` if the user asked for help.
    fn parse() -> Result<Option<Self>> {
        let (mut options, mut args) = (Self::default(), std::env::args().skip(1));
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--check" => options.check = true,
                "--record" => options.record = true,
                "--only" if args.size_hint().0 > 0 => options.only = args.next(),
                "--help" | "-h" => return Ok(None),
                _ if arg.starts_with('-') => {
                    bail!("`{arg}` is unknown or lacks its value\n\n{USAGE}")
                }
                _ => options.filters.push(arg),
            }
        }
        ensure!(!(options.check && options.record), "--check excludes --record");
        if options.check {
            options.only.get_or_insert(FREESTD.into());
        }
        Ok(Some(options))
    }

    fn selects(&self, matches: impl Fn(&str) -> bool) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| matches(filter))
    }

    fn wanted(&self, implementations: &[&'static str]) -> Vec<&'static str> {
        let wanted = |name: &&str| self.only.as_ref().is_none_or(|only| only == name);
        implementations.iter().copied().filter(wanted).collect()
    }

    /// A plain check leaves the machines that are slow to build for to the full suite.
    fn skips(&self, machine: &wide::Machine) -> bool {
        let full = std::env::var_os("FREESTD_TEST_FULL").is_some();
        self.check && self.filters.is_empty() && !full && !machine.always_checked
    }
}

fn main() -> Result<()> {
    let Some(options) = Options::parse()? else {
        println!("{USAGE}");
        return Ok(());
    };
    let rows = rows::all();
    let mut record = Record::read()?;
    build::prepare()?;

    let measured = measure_rows(&options, &rows, &mut record)?
        | measure_wide(&options, &mut record)?
        | measure_firmware(&options, &mut record)?
        | measure_threads(&options, &mut record)?;
    ensure!(measured, "nothing matches those filters and that implementation");
    if options.record {
        record.keep_only(&rows);
        record.write()?;
        page::write(&rows, &record)?;
    }
    ensure!(
        !options.check || record.changes.is_empty(),
        "these figures are not the recorded ones:\n  {}\n\
         If that is meant, run `./x bench --record --only freestd`.",
        record.changes.join("\n  ")
    );
    Ok(())
}

/// Prints each selected row as soon as it is measured, and says whether there was any.
fn measure_rows(options: &Options, rows: &[row::Row], record: &mut Record) -> Result<bool> {
    let (mut bench, mut header) = (measure::Bench::default(), Some(table::header()));
    for row in rows.iter().filter(|row| options.selects(|filter| row.matches(filter))) {
        let implementations = options.wanted(&row.implementations);
        for &name in &implementations {
            record.set(row.title, name, bench.measure(row, name)?);
        }
        if !implementations.is_empty() {
            print!("{}{}", header.take().unwrap_or_default(), table::lines(row, record));
        }
    }
    Ok(header.is_none())
}

fn measure_firmware(options: &Options, record: &mut Record) -> Result<bool> {
    let libraries = options.wanted(&firmware::LIBRARIES);
    let selected = options.selects(|filter| filter == firmware::FILTER) && !libraries.is_empty();
    if selected {
        firmware::measure(&libraries, record)?;
        print!("\n{}", firmware::table(record));
    }
    Ok(selected)
}

/// One program measures both libraries.
fn measure_threads(options: &Options, record: &mut Record) -> Result<bool> {
    let selected = options.selects(|filter| filter == threads::FILTER)
        && !options.wanted(&[FREESTD]).is_empty();
    if selected {
        threads::measure(record)?;
        print!("\n{}", threads::table(record));
    }
    Ok(selected)
}

fn measure_wide(options: &Options, record: &mut Record) -> Result<bool> {
    let mut any = false;
    for machine in &wide::MACHINES {
        let libraries = options.wanted(&[FREESTD, machine.peer]);
        let selected = options.selects(|filter| filter == "wide" || filter == machine.filter);
        if selected && !options.skips(machine) && !libraries.is_empty() {
            machine.measure(&libraries, record)?;
            any = true;
        }
    }
    if any {
        print!("\n{}", wide::table(record));
    }
    Ok(any)
}
