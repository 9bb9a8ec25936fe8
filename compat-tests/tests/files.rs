//! `std::fs` on the boards' cards, judged by dosfstools and mtools.

#[path = "../../pkgs/fat/tests/support/mod.rs"]
mod support;

use freestd_compat_tests::{Finished, command, finish, run, size};
use support::Card;

const FILES: &str = "fixtures/any/shared_files.rs";

fn run_on(card: &Card, board: &str, args: &[&str]) -> Finished {
    card.with_image(|image| {
        finish(command("run", FILES, board).args(["--disk", image, "--"]).args(args), &[])
    })
}

#[test]
fn threads_share_files_and_the_end_of_the_program_syncs_them() {
    let note = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&note, "hello\n").unwrap();
    let runs = [("wasm", 7), ("pico", 7), ("pizero", 7), ("wasm", 101), ("pico", 101)];
    for (board, status) in runs {
        let card = Card::mkfs(64 << 20, "-F 32");
        let note = note.path().to_str().unwrap();
        card.with_image(|image| {
            support::run("mcopy", ["-i", image, note, "::From a computer.txt"])
        });
        let args: &[_] = if status == 101 { &["panic"] } else { &[] };
        run_on(&card, board, args).expect_status(status).expect_stdout("hello\n");
        card.fsck();
        let tree = card.mtools_tree();
        let text = |path: &str| str::from_utf8(tree[path].as_ref().unwrap()).unwrap();
        assert_eq!(text("/open.txt"), "never closed", "{board}");
        let mut lines: Vec<_> = text("/logs/today/Shared log.txt").lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, [["aa"; 10], ["bb"; 10], ["cc"; 10]].concat(), "{board}");
    }
}

#[test]
fn a_card_that_cannot_be_used_is_named_and_left_alone() {
    run(FILES, "pico").expect_status(1).expect_in_stderr("no card is present");
    let card = Card::blank(1 << 20);
    card.patch(0, 3, b"EXFAT   ");
    let image = || card.with_image(|image| std::fs::read(image).unwrap());
    let before = image();
    run_on(&card, "wasm", &[]).expect_status(1).expect_in_stderr("exFAT");
    assert!(image() == before);
}

#[test]
fn only_a_program_with_files_links_them() {
    let report = |program| size(program, "pico").to_string();
    assert!(report("fixtures/any/append_line.rs").contains("freestd_fat"));
    let without = report("fixtures/any/upper_case.rs");
    assert!(!without.contains("freestd_fat") && !without.contains("freestd_fs"), "{without}");
}
