//! Prints the table in docs/files.md: card commands at one and ten times the size, and RAM.

mod card;
mod libraries;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use freestd_board_host as _;
use libraries::{Job, Library, fatfs, freestd, sdmmc};

const LIBRARIES: [Library; 4] = [freestd, sdmmc, fatfs::<false>, fatfs::<true>];
const MIB: usize = 1 << 20;
/// A name, a job, the bytes in a piece, and the bytes in all.
const ROWS: [(&str, Job, usize, usize); 11] = [
    ("read, 100 B", Job::Read, 100, MIB),
    ("read, 512 B", Job::Read, 512, MIB),
    ("read, 4 KiB", Job::Read, 4096, MIB),
    ("read, 64 KiB", Job::Read, 65_536, MIB),
    ("write, 100 B", Job::Write, 100, MIB),
    ("write, 512 B", Job::Write, 512, MIB),
    ("write, 4 KiB", Job::Write, 4096, MIB),
    ("write, 64 KiB", Job::Write, 65_536, MIB),
    ("log", Job::Write, 40, 40_000),
    ("log, each line synced", Job::WriteAndSync, 40, 40_000),
    ("log, reopened for each line", Job::OpenAppendClose, 40, 40_000),
];

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static HEAP: Counting = Counting;

struct Counting;

// SAFETY: it passes each call on to `System`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises hold for this too.
        unsafe { self.alloc_zeroed(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The commands and the RAM of one job on a new card. Another library checks what was written.
fn measure(library: usize, mib: u32, job: Job, piece: usize, data: &[u8]) -> (usize, usize) {
    card::insert(mib);
    let (other, mut buffer) = (LIBRARIES[if library == 3 { 1 } else { 3 }], data.to_vec());
    if job == Job::Read {
        other(Job::Write, &mut buffer, MIB);
        buffer.fill(0);
    }
    card::state().commands = 0;
    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let fixed = LIBRARIES[library](job, &mut buffer, piece);
    let cost = (card::state().commands, fixed + PEAK.load(Relaxed) - before);
    if job != Job::Read {
        buffer.fill(0);
        other(Job::Read, &mut buffer, MIB);
    }
    assert!(buffer == data, "the data has changed");
    cost
}

fn main() {
    let data: Vec<u8> = (0..10 * MIB).map(|at| (at % 251) as u8).collect();
    let mut ram = [0; LIBRARIES.len()];
    for (card, mib) in [("FAT32, 4 KiB clusters", 1024), ("FAT16, 2 KiB clusters", 64)] {
        println!("| {card} | freestd | embedded-sdmmc | fatfs | fatfs, multi-sector |");
        println!("|---|--:|--:|--:|--:|");
        for (name, job, piece, len) in ROWS {
            print!("| {name} |");
            for (library, ram) in ram.iter_mut().enumerate() {
                let [small, large] =
                    [len, 10 * len].map(|len| measure(library, mib, job, piece, &data[..len]));
                *ram = small.1.max(large.1).max(*ram);
                print!(" {} / {} |", small.0, large.0);
            }
            println!();
        }
        println!("| RAM, bytes | {} |\n", ram.map(|bytes| bytes.to_string()).join(" | "));
    }
}
