//! What the entropy hook gives reaches the seeds that work without it.

use std::cell::Cell;

use freestd_rand::{
    FastRng,
    rand_core::{Rng, SeedableRng},
    seed,
};
use rand_xoshiro::SplitMix64;

thread_local! {
    static NEXT: Cell<u8> = const { Cell::new(0) };
}

freestd_hooks::board! {
    entropy: |buf| {
        buf[0] = NEXT.replace(NEXT.get() + 1);
        1
    },
}

#[test]
fn maps_share_one_secret_and_generators_take_their_own() {
    let scramble = |value| SplitMix64::seed_from_u64(value).next_u64();
    assert_eq!(seed(), scramble(0x0706_0504_0302_0100));
    assert_eq!(seed(), scramble(0x0706_0504_0302_0100 ^ 1));
    assert_eq!(FastRng::new(), FastRng::with_seed(scramble(0x0f0e_0d0c_0b0a_0908 ^ 2)));
}
