//! `freestd size`: what the flash went on, and why it was linked.

mod change;
mod elf;
mod graph;
mod layout;
mod report;
mod treemap;
mod wasm;
mod why;

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};

use self::{change::Change, report::Report};
use crate::{
    args::{Program, Size},
    board::{Board, ImageFormat},
    compile::{self, Linked},
};

/// Returns what to print.
pub(crate) fn run(Size { program, json, why, against, html }: Size) -> Result<String> {
    if let Some(page) = &html {
        // `--html main.rs` is an easy slip, and would replace the program.
        let is_page = page
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
        ensure!(
            is_page,
            "--html names the page to write, and {} does not end in .html",
            page.display()
        );
    }
    // The rest is dropped here, which frees the build's lock for the other program.
    let Linked { board, name, bytes, .. } = compile::link_with_references(&program)?;
    let report = read_image(&bytes, &board)?;
    if let Some(page) = html {
        fs::write(&page, treemap::page(&report, &name))
            .with_context(|| format!("cannot write {}", page.display()))?;
    }
    if let Some(wanted) = why {
        return why::explain(&report, &wanted);
    }
    let Some(other) = against else {
        return Ok(if json { serde_json::to_string(&report)? + "\n" } else { report.text(&board) });
    };
    let old = read_other(&other, program, &board)
        .with_context(|| format!("cannot compare with {}", other.display()))?;
    if old.board != report.board {
        eprintln!("warning: {} is for `{}`, not `{}`", other.display(), old.board, report.board);
    }
    let change = Change::between(&old, &report);
    if !json {
        return Ok(change.text(&old, &report));
    }
    let mut object = serde_json::to_value(&report)?;
    object["change"] = serde_json::to_value(change)?;
    Ok(object.to_string() + "\n")
}

fn read_image(bytes: &[u8], board: &Board) -> Result<Report> {
    let layout = match board.image {
        ImageFormat::Wasm => wasm::layout(bytes)?,
        ImageFormat::Elf => {
            elf::layout(bytes, false).context("sizes can be read only from ELF and wasm files")?
        }
        ImageFormat::Raw | ImageFormat::Uf2 => elf::layout(bytes, true)?,
    };
    Ok(Report::new(&layout.into_graph(), &board.name))
}

/// A saved report, an image, or a program to build as `program` was.
fn read_other(path: &Path, program: Program, board: &Board) -> Result<Report> {
    let is_file = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rs"));
    if is_file || path.is_dir() || path.ends_with("Cargo.toml") {
        let mut other = Program { path: path.into(), ..program };
        if is_file {
            (other.bin, other.example, other.features) = Default::default();
        }
        return read_image(&compile::link_with_references(&other)?.bytes, board);
    }
    let bytes = fs::read(path)?;
    let is_wasm = bytes.starts_with(b"\0asm");
    if is_wasm || bytes.starts_with(b"\x7fELF") {
        let name = &board.name;
        ensure!(
            is_wasm == (board.image == ImageFormat::Wasm),
            "it is not for `{name}`; give its --board"
        );
        return read_image(&bytes, board);
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if !text.trim_ascii_start().starts_with(b"{") {
        bail!(
            "it is not a program, a report, or an ELF or wasm file. A .uf2 or raw image has no \
             symbols: keep `freestd size --json`, or `freestd build --out NAME.elf`"
        );
    }
    serde_json::from_slice(text).context("it is not what `freestd size --json` prints")
}
