//! The generated parts of `docs/performance.md`: the tables and the chart.

use std::fs;

use anyhow::{Context, Result};

use crate::{chart, firmware, record::Record, row::Row, table, threads, wide};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");

pub(crate) fn write(rows: &[Row], record: &Record) -> Result<()> {
    fs::write(PAGE, updated_page(rows, record)?)?;
    Ok(fs::write(CHART, chart::svg(rows, record))?)
}

fn updated_page(rows: &[Row], record: &Record) -> Result<String> {
    let mut page = fs::read_to_string(PAGE)?;
    let lines: String = rows.iter().map(|row| table::lines(row, record)).collect();
    for table in [
        table::header() + &lines,
        wide::table(record),
        firmware::table(record),
        threads::table(record),
    ] {
        let header = table.lines().next().unwrap_or_default();
        let start =
            page.find(header).with_context(|| format!("{PAGE} lacks the line\n{header}"))?;
        let len = page[start..].find("\n\n").map_or(page.len() - start, |len| len + 1);
        page.replace_range(start..start + len, &table);
    }
    Ok(page)
}

#[test]
fn the_page_and_its_chart_show_the_record() {
    let (rows, record) = (crate::rows::all(), Record::read().unwrap());
    let stale = "run `./x bench --record --only freestd`";
    assert!(fs::read_to_string(PAGE).unwrap() == updated_page(&rows, &record).unwrap(), "{stale}");
    assert!(fs::read_to_string(CHART).unwrap() == chart::svg(&rows, &record), "{stale}");
}
