//! The keyed hash spreads patterned keys as a random function would, under key after key.

use std::{
    collections::HashSet,
    hash::{BuildHasher, Hash, Hasher},
    sync::LazyLock,
};

use freestd_collections::hash_map::RandomState;

const KEYS: u32 = 1024;

/// With no entropy the keys come from a counter, so making them in one place fixes them.
fn states() -> &'static [RandomState] {
    static STATES: LazyLock<Vec<RandomState>> = LazyLock::new(|| {
        let count = if std::env::var_os("FREESTD_TEST_FULL").is_some() { 2000 } else { 40 };
        (0..count).map(|_| RandomState::new()).collect()
    });
    &STATES
}

fn hash_bytes(state: &RandomState, bytes: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(bytes);
    hasher.finish()
}

/// The pairs that share ten bits of their hash, as a multiple of what chance gives.
fn crowding(hashes: &[u64], shift: u32) -> f64 {
    let mut counts = [0; 1024];
    let mut pairs = 0;
    for hash in hashes {
        let count = &mut counts[(hash >> shift) as usize % 1024];
        pairs += *count;
        *count += 1;
    }
    f64::from(pairs) / (f64::from(KEYS * (KEYS - 1) / 2) / 1024.0)
}

fn assert_spread<K: Hash>(name: &str, key: impl Fn(u32) -> K) {
    let keys = Vec::from_iter((0..KEYS).map(key));
    let mut all = Vec::new();
    for state in states() {
        let hashes = Vec::from_iter(keys.iter().map(|key| state.hash_one(key)));
        assert_eq!(HashSet::<&u64>::from_iter(&hashes).len(), keys.len(), "{name}");
        // A table takes its index from the bottom, and its tag from the top of a `usize`.
        all.extend([0, 22, 54].map(|shift| crowding(&hashes, shift)));
    }
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    let crowded = all.iter().filter(|&&it| it > 3.0).count();
    assert!(mean < 1.15 && crowded * 100 <= all.len(), "{name}: {mean}, {crowded} crowded");
}

#[test]
fn patterned_keys_spread() {
    for shift in [0, 3, 12, 16, 22] {
        assert_spread(&format!("u32 << {shift}"), |n| n << shift);
    }
    assert_spread("high words", |n| u64::from(n) << 54);
    assert_spread("top of a u128", |n| u128::from(n) << 118);
    assert_spread("a grid", |n| ((n / 32) as u8, (n % 32) as i32));
    assert_spread("names", |n| format!("sensor{n}"));
    assert_spread("zeros", |n| "\0".repeat(n as usize % 64) + &"a".repeat(n as usize / 64));
}

/// These flips cancel under every key in a hash that has one multiplication, or fixed ones.
#[test]
fn no_flip_of_a_few_bits_cancels() {
    let flips = [1, 0x8000, 0x8000_8000, 0x8000_0000_u32];
    let mut rng = fastrand::Rng::with_seed(1);
    for state in states() {
        let [a, b] = [(); 2].map(|()| rng.u32(..));
        let low = |pair: (u32, u32)| state.hash_one(pair) as u32;
        let pairs = flips.iter().flat_map(|first| flips.map(|second| (a ^ first, b ^ second)));
        assert!(pairs.filter(|&pair| low(pair) == low((a, b))).count() == 0);
    }
}

#[test]
fn the_aligned_path_agrees_with_the_plain_one() {
    let (mut rng, state) = (fastrand::Rng::with_seed(1), &states()[0]);
    for len in 0..70 {
        let bytes = Vec::from_iter((0..len).map(|_| rng.u8(..)));
        for skip in 1..4 {
            let moved = [&[0; 4][..skip], &bytes].concat();
            assert_eq!(hash_bytes(state, &moved[skip..]), hash_bytes(state, &bytes));
        }
    }
}
