//! Cards pass both ways between this crate, and dosfstools and mtools.

mod support;

use std::{fs, time::Duration};

use freestd_fat::{Access, Error};
use support::{Card, host_tree, noise, read, run, tree, write};

const MIB: u64 = 1 << 20;
const NAMES: [&str; 12] = [
    "UPPER.TXT",
    "lower.txt",
    "lower.EXT",
    "Mixed.txt",
    "no_extension",
    ".profile",
    "two.dots.tar.gz",
    " spaces, and [signs] + ;=",
    "exactly.13.ch",
    "É.TXT",
    "Ελληνικά и русский.txt",
    "日本語のファイル名",
];

/// Has mtools put files on the volume at `offset`, reads them, and adds some for mtools to read.
fn exchange(card: &Card, offset: u64) {
    let dir = tempfile::tempdir().unwrap();
    let nested = dir.path().join("A folder/inner");
    fs::create_dir_all(&nested).unwrap();
    for (seed, name) in (0..).zip(NAMES) {
        fs::write(dir.path().join("A folder").join(name), noise(seed, seed.pow(4) as usize * 7))
            .unwrap();
    }
    (0..40).for_each(|n| fs::write(nested.join(format!("reading number {n}.csv")), [n]).unwrap());
    let mcopy = |from: &str, to: &str| {
        card.with_image(|image| run("mcopy", ["-s", "-i", &format!("{image}@@{offset}"), from, to]))
    };
    mcopy(dir.path().join("A folder").to_str().unwrap(), "::/");
    let (mut volume, mut expected) = (card.volume(), host_tree(dir.path()));
    assert!(tree(&mut volume).unwrap() == expected);

    for (seed, name) in (0..).zip(NAMES) {
        let (path, bytes) = (format!("/{name}"), noise(seed, seed.pow(3) as usize * 31));
        write(&mut volume, &path, &bytes).unwrap();
        assert_eq!(read(&mut volume, &path.to_uppercase().replace('Ά', "ά")).unwrap(), bytes);
        expected.insert(path, Some(bytes));
    }
    volume.eject().unwrap();
    let out = tempfile::tempdir().unwrap();
    mcopy("::/", out.path().to_str().unwrap());
    let found = host_tree(out.path());
    assert!(
        found == expected,
        "{:?}",
        found.keys().filter(|path| !path.contains("inner")).collect::<Vec<_>>()
    );
}

#[test]
fn cards_of_2_mib_to_32_gib() {
    let cards = [
        (2, "", 12),
        (8, "-F 12", 12),
        (16, "-n LABEL", 16),
        (32, "-f 1 -r 32 -R 9", 16),
        (64, "-S 4096 -s 1", 16),
        (64, "-F 32", 32),
        (2048, "-F 16", 16),
        (4096, "", 32),
        (32 << 10, "-s 64", 32),
    ];
    for (mib, options, bits) in cards {
        let card = Card::mkfs(mib * MIB, options);
        assert_eq!(card.volume().geometry().unwrap().fat_bits, bits, "{mib} MiB");
        exchange(&card, 0);
        card.fsck();
    }
}

#[test]
fn a_card_with_an_mbr() {
    for slot in [0, 3] {
        let card = Card::blank(72 * MIB);
        card.with_image(|image| run("mkfs.fat", ["-F", "32", "--offset", "8192", image, "65536"]));
        let entry =
            [[0x80, 0, 0, 0], [0x0C, 0, 0, 0], 8192_u32.to_le_bytes(), 131_072_u32.to_le_bytes()];
        card.patch(0, 446 + 16 * slot, entry.as_flattened());
        card.patch(0, 510, &[0x55, 0xAA]);
        exchange(&card, 4 * MIB);
        assert!(card.state().writes.iter().all(|write| (8192..8192 + 131_072).contains(&write.0)));
    }
}

#[test]
fn clusters_at_the_far_end_of_a_32_gib_card() {
    let card = Card::mkfs(32 << 30, "-s 64");
    let clusters = card.volume().geometry().unwrap().clusters;
    card.patch(1, 492, &(clusters - 20).to_le_bytes());
    exchange(&card, 0);
    card.fsck();
    assert!(card.state().reads.iter().any(|&sector| sector > 67_000_000));
}

#[test]
fn what_format_makes() {
    let sectors = [
        8,
        33,
        128,
        4095,
        4096,
        4097,
        16_384,
        16_385,
        30_720,
        30_721,
        131_072,
        1 << 20,
        (1 << 20) + 1,
        1 << 26,
    ];
    for sectors in sectors {
        let card = Card::blank(sectors * 512);
        card.volume().format().unwrap();
        card.fsck();
        let mut volume = card.volume();
        let space = volume.space().unwrap();
        assert!(space.free >= sectors * 256 && space.total < sectors * 512, "{sectors}");
        write(&mut volume, "/A first file", b"one").unwrap();
        volume.eject().unwrap();
        card.fsck();
        assert_eq!(card.mtools_tree(), tree(&mut volume).unwrap());
    }
    assert_eq!(Card::blank(7 * 512).volume().format(), Err(Error::TooSmall));
}

#[test]
fn times_and_the_read_only_mark() {
    let (card, dir) = (Card::mkfs(2 * MIB, ""), tempfile::tempdir().unwrap());
    let (mut volume, copy) = (card.volume(), dir.path().join("copy"));
    let copy_name = copy.to_str().unwrap();
    // The first and last that FAT has, a leap day, and the day that 2100 has in its place.
    for seconds in [315_532_800, 951_868_798, 1_709_210_096, 4_107_542_400, 4_354_819_198] {
        let time = Duration::from_secs(seconds);
        write(&mut volume, "/ours", b"x").unwrap();
        let file = volume.open(b"/ours", Access::READ).unwrap();
        volume.set_times(&file, Some(time), Some(time + Duration::from_millis(1999))).unwrap();
        let metadata = volume.file_metadata(&file).unwrap();
        assert_eq!(
            (metadata.modified(), metadata.accessed().as_secs()),
            (time, seconds / 86_400 * 86_400)
        );
        assert_eq!(metadata.created().as_secs(), 1_700_000_000);
        volume.close(file).and(volume.eject()).unwrap();
        // mtools takes 2100 for a leap year.
        if seconds < 4_000_000_000 {
            card.with_image(|image| run("mcopy", ["-mn", "-i", image, "::/ours", copy_name]));
            assert_eq!(copy.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH + time);
        }
    }
    let listing = card.with_image(|image| run("mdir", ["-i", image, "::/ours"]));
    assert!(listing.contains("2107-12-31  23:59"), "{listing}");
    card.with_image(|image| run("mattrib", ["-i", image, "+r", "::/ours"]));
    assert_eq!(write(&mut volume, "/ours", b"y"), Err(Error::ReadOnly));
    assert_eq!(read(&mut volume, "/ours").unwrap(), b"x");
}
