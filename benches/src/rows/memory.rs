//! Allocators, each as a global allocator is called: inside a critical section.

use super::formatting::unsigned;
use crate::row::{Case, FREESTD, Row, Target};
use fastrand::Rng;

const LIVE_BLOCKS: usize = 200;
const STEPS: usize = 5000;
const AS_TALC: Option<Target> = Some(Target { ratio: 1.0, peer: "talc" });

pub(super) fn rows() -> Vec<Row> {
    let title = "heap: free and allocate, 200 blocks of 8 to 512 B in 64 KiB";
    let steady = trace(title, |rng, step| (any_slot(rng, step), rng.u64(8..=512)));
    // Each of these asks for more and more, until every heap fails.
    let growing = trace("heap: 200 blocks that grow until it is full", |rng, step| {
        (any_slot(rng, step), rng.u64(8..=400 + step as u64 / 20))
    });
    let mixed = trace("heap: mostly small blocks, and ever larger buffers", |rng, step| {
        let size =
            if rng.u8(..10) == 0 { rng.u64(256..1500 + step as u64 / 2) } else { unsigned(rng, 8) };
        (any_slot(rng, step), size)
    });
    let queue = trace("heap: a queue of growing packets, among lasting blocks", |rng, step| {
        match step < LIVE_BLOCKS || rng.u8(..8) == 0 {
            true => (any_slot(rng, step), rng.u64(8..=128)),
            false => (step % 50, rng.u64(64..=1200 + step as u64 / 5)),
        }
    });
    let pair = Row::new("heap: a 32 B pair", "heap_pair", |_| Case::new(&[32], String::new()));
    vec![
        Row { flash: AS_TALC, ..steady }.peers(&["rlsf", "newlib"]).instructions(0.5, "talc"),
        growing,
        mixed,
        queue,
        Row { warm_up: 1, ..pair }
            .peers(&["talc", "rlsf", "linked_list", "newlib"])
            .instructions(0.5, "newlib"),
        bump("bump allocation, as the global allocator", "bump").flash(0.25, "bumpalo"),
        bump("arena allocation, with no lock", "arena"),
    ]
}

/// Every slot in turn, and then any.
fn any_slot(rng: &mut Rng, step: usize) -> usize {
    if step < LIVE_BLOCKS { step } else { rng.usize(..LIVE_BLOCKS) }
}

/// Each step frees the block in a slot, and puts one of a new size there.
fn trace(title: &'static str, next: fn(&mut Rng, usize) -> (usize, u64)) -> Row {
    let (mut steps, mut sizes) = (0.., [0; LIVE_BLOCKS]);
    let row = Row::with_cases(title, "heap_churn", LIVE_BLOCKS + STEPS, |rng| {
        let (slot, size) = next(rng, steps.next().unwrap_or_default());
        let old_size = std::mem::replace(&mut sizes[slot], size);
        Case::new(&[slot as u64, old_size, size], String::new())
    });
    Row { warm_up: LIVE_BLOCKS, failures: AS_TALC, implementations: vec![FREESTD, "talc"], ..row }
}

fn bump(title: &'static str, program: &'static str) -> Row {
    let row = Row::new(title, program, |rng| Case::new(&[rng.u64(1..=64)], String::new()));
    Row { warm_up: 1, ..row }.peers(&["bumpalo"]).instructions(0.5, "bumpalo")
}
