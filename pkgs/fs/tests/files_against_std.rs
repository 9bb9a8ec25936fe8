//! The same seeded operations give the same results on a FAT card as with std on the host's files.
#![cfg(target_os = "linux")]
#![expect(clippy::duplicate_mod, reason = "the script is compiled against each")]

#[path = "../../fat/tests/support/mod.rs"]
mod support;

#[path = "."]
mod ours {
    use freestd_fs::{directories as env, fs};
    use freestd_io as io;
    use freestd_time as time;

    pub(crate) mod operations;
}

#[path = "."]
mod real {
    use std::{env, fs, io, time};

    pub(crate) mod operations;
}

use freestd_board_host as _;
use freestd_fs::disk;
use support::{Card, host_tree};

#[test]
fn seeded_operations() {
    let steps = if support::full() { 100_000 } else { 12_000 };
    let ours = |bytes| {
        let card = Card::blank(bytes);
        card.volume().format().unwrap();
        card
    };
    let cards = [
        Card::mkfs(4 << 20, "-F 12 -s 2"),
        Card::mkfs(16 << 20, "-F 16 -s 1"),
        Card::mkfs(40 << 20, "-F 32 -s 1"),
        ours(64 << 20),
        ours(1 << 30),
    ];
    for (seed, card) in (0..).zip(cards) {
        disk::use_device(card.clone()).unwrap();
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().canonicalize().unwrap();
        let mut ours = ours::operations::Script::new(seed, "");
        let mut real = real::operations::Script::new(seed, root.to_str().unwrap());
        for step in 0..steps {
            assert_eq!(ours.step(), real.step(), "seed {seed}, step {step}");
            card.state().writes.clear();
        }
        // With its files still open, as at exit.
        disk::eject().unwrap();
        std::env::set_current_dir("/").unwrap();
        card.fsck();
        let expected = host_tree(&root);
        assert!(expected.len() > 3 && card.mtools_tree() == expected, "seed {seed}");
    }
}
