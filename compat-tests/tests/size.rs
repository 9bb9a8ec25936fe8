//! `freestd size`: totals, chains of references, comparisons and the treemap.

use std::{fs, process::Command};

use freestd_compat_tests::{Finished, bare_boards, command, finish, full, size};
use serde_json::Value;

const PROGRAM: &str = "fixtures/any/linked_through_table.rs";
const SMALLER: &str = "fixtures/any/one_integer.rs";

/// By default, one of each format of image.
fn boards() -> impl Iterator<Item = &'static str> {
    bare_boards().filter(|board| full() || ["wasm", "pico", "pizero", "rv32imc"].contains(board))
}

fn size_with(board: &str, args: &[&str]) -> Finished {
    finish(command("size", PROGRAM, board).args(args), &[])
}

#[track_caller]
fn expect_sums(report: &Value) {
    for (list, memory) in
        [("crates", "flash"), ("crates", "ram"), ("symbols", "flash"), ("symbols", "ram")]
    {
        let rows = report[list].as_array().unwrap().iter();
        let sum: i64 = rows.map(|row| row[memory].as_i64().unwrap()).sum();
        assert_eq!(sum, report[memory], "{memory} by {list}");
    }
}

#[test]
fn the_rows_add_up_to_the_image() {
    for board in boards() {
        let report = size(PROGRAM, board);
        expect_sums(&report);
        assert!(report["ram"].as_u64() > Some(3000), "{board} lacks the zeroed static");

        let built = finish(&mut command("build", PROGRAM, board), &[]).expect_status(0);
        let (image, flash) =
            (fs::read(built.text().trim()).unwrap(), report["flash"].as_u64().unwrap());
        let image_len = image.len() as u64;
        match &image[..4] {
            // Each block of 512 bytes carries 256.
            b"UF2\n" => assert_eq!(flash.div_ceil(256), image_len / 512),
            b"\x7fELF" => {
                let mut binutils = Command::new("size");
                let sizes = finish(binutils.arg(built.text().trim()), &[]).expect_status(0).text();
                let text_and_data =
                    sizes.split_whitespace().filter_map(|it| it.parse::<u64>().ok());
                assert_eq!(flash, text_and_data.take(2).sum::<u64>(), "{board}");
            }
            _ => assert_eq!(flash, image_len, "{board}"),
        }
    }
}

#[test]
fn a_chain_leads_from_the_entry_point_through_a_table_of_functions() {
    for board in boards() {
        let text = size_with(board, &["--why", "CURVE"]).expect_status(0).text();
        let names = Vec::from_iter(
            text.lines().filter_map(|line| line.split_once("table::")).map(|it| it.1),
        );
        assert!(
            names.ends_with(&["dispatch", "HANDLERS", "calibrate", "CURVE"]),
            "{board}: {text}"
        );
        assert!(text.contains("from the entry point"), "{board}: {text}");

        let report = size(PROGRAM, board);
        let mut symbols = report["symbols"].as_array().unwrap().iter();
        let handler = symbols.find(|it| it["name"] == "linked_through_table::calibrate").unwrap();
        assert_eq!(handler["retains"], handler["flash"].as_u64().unwrap() + 2048, "{board}");
    }
    let of_crate = size_with("pico", &["--why", "freestd-fmt"]).expect_status(0).text();
    assert!(of_crate.contains("-> linked_through_table::main"), "{of_crate}");
    size_with("wasm", &["--why", "absent"])
        .expect_status(1)
        .expect_in_stderr("named like `absent`");
}

#[test]
fn a_report_an_image_and_a_program_give_the_same_change() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name: &str| dir.path().join(name).display().to_string();
    for (board, image) in [("pico", path("old.elf")), ("wasm", path("old.wasm"))] {
        let (old, saved) = (size(SMALLER, board), path("old.json"));
        fs::write(&saved, format!("\u{feff}{old:#}").replace('\n', "\r\n")).unwrap();
        finish(command("build", SMALLER, board).args(["--out", &image]), &[]).expect_status(0);
        for other in [&saved, &image, SMALLER] {
            let new = size_with(board, &["--json", "--against", other]).expect_status(0);
            let new: Value = serde_json::from_slice(&new.stdout).unwrap();
            expect_sums(&new["change"]);
            for memory in ["flash", "ram"] {
                let growth = new[memory].as_i64().unwrap() - old[memory].as_i64().unwrap();
                assert_eq!(new["change"][memory], growth, "{memory} on {board} against {other}");
            }
        }
        let text = size_with(board, &["--against", &saved]).expect_status(0).text();
        assert!(text.contains("+2048") && text.contains("table::CURVE (new)"), "{text}");
    }
}

#[test]
fn a_damaged_file_to_compare_with_is_refused_or_read_and_never_a_crash() {
    let dir = tempfile::tempdir().unwrap();
    let other = dir.path().join("old").display().to_string();
    let against = |board, bytes: &[u8]| {
        fs::write(&other, bytes).unwrap();
        size_with(board, &["--against", &other])
    };
    against("wasm", b"UF2\n").expect_status(1).expect_in_stderr("has no symbols");
    against("wasm", b"{}").expect_status(1).expect_in_stderr("is not what `freestd size --json`");
    against("wasm", b"\x7fELF").expect_status(1).expect_in_stderr("is not for `wasm`");
    against("wasm", b"\0asm\x01\0\0\0\x0a\x7f").expect_status(1).expect_in_stderr("cannot compare");

    let mut rng = fastrand::Rng::with_seed(7);
    for (board, name) in [("pico", "whole.elf"), ("wasm", "whole.wasm")] {
        let path = dir.path().join(name);
        finish(command("build", SMALLER, board).arg("--out").arg(&path), &[]).expect_status(0);
        for _ in 0..if full() { 200 } else { 4 } {
            let mut image = fs::read(&path).unwrap();
            // An ELF file's tables are at its end.
            let tail = image.len().saturating_sub(4096)..image.len();
            (0..8).for_each(|_| image[rng.usize(tail.clone())] = rng.u8(..));
            let Finished { status, stderr, .. } = against(board, &image);
            assert!(status == 0 || status == 1 && stderr.contains("cannot compare"), "{stderr}");
        }
    }
}

#[test]
fn the_treemap_keeps_names_and_strings_as_text() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name: &str| dir.path().join(name).display().to_string();
    size_with("pico", &["--html", &path("map.html")]).expect_status(0);
    let page = fs::read_to_string(path("map.html")).unwrap();
    assert!(page.contains("<b>2048</b> CURVE") && page.contains("&lt;script&gt;&amp;"), "{page}");
    assert!(!page.contains("<script") && !page.contains("<freestd"), "{page}");

    size_with("pico", &["--html", &path("main.rs")])
        .expect_status(1)
        .expect_in_stderr("end in .html");
}
