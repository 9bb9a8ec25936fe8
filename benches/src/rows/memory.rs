//! Allocators, each as a global allocator is called: inside a critical section.

use crate::row::{Case, Row, Target};

const LIVE_BLOCKS: usize = 200;

pub(super) fn rows() -> Vec<Row> {
    let (mut step, mut sizes) = (0, [0; LIVE_BLOCKS]);
    let title = "heap: free and allocate, 200 blocks of 8 to 512 B in 64 KiB";
    let churn = Row::with_cases(title, "heap_churn", LIVE_BLOCKS + 5000, |rng| {
        let slot = if step < LIVE_BLOCKS { step } else { rng.usize(..LIVE_BLOCKS) };
        step += 1;
        let old_size = std::mem::replace(&mut sizes[slot], rng.u64(8..=512));
        Case::new(&[slot as u64, old_size, sizes[slot]], String::new())
    });
    let pair = Row::new("heap: a 32 B pair", "heap_pair", |_| Case::new(&[32], String::new()));
    let bump =
        Row::new("bump allocation", "bump", |rng| Case::new(&[rng.u64(1..=64)], String::new()));

    let as_talc = Some(Target { ratio: 1.0, peer: "talc" });
    vec![
        Row { warm_up: LIVE_BLOCKS, failures: as_talc, flash: as_talc, ..churn }
            .peers(&["talc", "rlsf"])
            .instructions(0.5, "talc"),
        Row { warm_up: 1, ..pair }
            .peers(&["talc", "rlsf", "linked_list"])
            .instructions(0.25, "linked_list"),
        Row { warm_up: 1, ..bump }
            .peers(&["bumpalo"])
            .instructions(0.5, "bumpalo")
            .flash(0.25, "bumpalo"),
    ]
}
