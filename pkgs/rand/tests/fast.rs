//! The fast generator and `seed`, on a board with no entropy.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Bound,
};

use freestd_rand::{FastRng, rand_core::SeedableRng, seed};

/// Checks that `draw` gives exactly `expected`, each within five standard deviations of its share.
#[track_caller]
fn assert_uniform<T: Ord + std::fmt::Debug>(
    expected: impl IntoIterator<Item = T>,
    mut draw: impl FnMut(&mut FastRng) -> T,
) {
    let expected = Vec::from_iter(expected);
    let (mut rng, mut counts) = (FastRng::with_seed(3), BTreeMap::new());
    for _ in 0..expected.len() * 2500 {
        *counts.entry(draw(&mut rng)).or_insert(0) += 1;
    }
    assert!(counts.values().all(|count| (2250..2750).contains(count)), "{counts:?}");
    assert_eq!(Vec::from_iter(counts.into_keys()), expected);
}

#[test]
fn instances_and_seeds_all_differ() {
    let values: HashSet<_> = (0..500).flat_map(|_| [FastRng::new().u64(), seed()]).collect();
    assert_eq!(values.len(), 1000);
}

#[test]
fn a_seed_fixes_the_values() {
    assert_eq!(FastRng::with_seed(9), FastRng::seed_from_u64(9));
    assert_ne!(FastRng::with_seed(9).u64(), FastRng::with_seed(10).u64());
    // xoshiro128++ starts with `rotl(s0 + s3, 7) + s0`.
    let state = [1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0];
    assert_eq!(FastRng::from_seed(state).u32(), (5 << 7) + 1);
    // The all-zero state would give zeros for ever.
    assert_ne!(FastRng::from_seed([0; 16]).u64(), 0);
}

#[test]
fn ranges_are_uniform_to_their_ends() {
    assert_uniform(1..=6, |rng| rng.range(1..=6));
    assert_uniform([4_usize], |rng| rng.range(4..5));
    assert_uniform(-128..-125, |rng| rng.range(..-125_i8));
    assert_uniform(u64::MAX - 2..=u64::MAX, |rng| rng.range(u64::MAX - 2..));
    assert_uniform(-1..=1, |rng| rng.range((Bound::Excluded(-2), Bound::Excluded(2))));
    assert_uniform(-2..2, |rng| rng.range::<i64>(..) >> 62);
    // A remainder would give the first third of this range twice its share.
    assert_uniform(0..3, |rng| rng.range(0..3_u32 << 30) >> 30);
    assert_uniform(0..3, |rng| rng.range(0..3_u64 << 62) >> 62);
}

#[test]
#[should_panic = "empty range"]
fn an_empty_range_is_refused() {
    FastRng::new().range(0..0_u8);
}

#[test]
fn conveniences_are_uniform() {
    assert_uniform([false, true], FastRng::bool);
    assert_uniform(0..10, |rng| (rng.f32() * 10.0) as u8);
    assert_uniform(0..10, |rng| (rng.f64() * 10.0) as u8);
    assert_uniform(*b"abc", |rng| *rng.choose(b"abc").unwrap());
    assert_eq!(FastRng::new().choose::<u8>(&[]), None);
    assert_uniform([b"abc", b"acb", b"bac", b"bca", b"cab", b"cba"].map(|order| *order), |rng| {
        let mut items = *b"abc";
        rng.shuffle(&mut items);
        items
    });
    assert_uniform(0..4, |rng| {
        let mut buf = [0; 7];
        rng.fill(&mut buf);
        buf[6] & 3
    });
}
