//! Seeds that are always to be had, for hash maps and fast generators.
//!
//! ```
//! assert_ne!(freestd_seed::seed(), freestd_seed::seed());
//! ```
#![no_std]
#![forbid(unsafe_code)]

use core::cell::Cell;

use freestd_hooks::Guarded;

static SECRET: Guarded<Cell<Option<u64>>> = Guarded::new(Cell::new(None));
static COUNT: Guarded<Cell<u64>> = Guarded::new(Cell::new(0));

/// A seed for a hash map: different at each call, and unpredictable if the board has entropy.
///
/// It is no secret key, since one seed gives away the others.
#[must_use]
pub fn seed() -> u64 {
    let secret = SECRET.with(Cell::get).or_else(|| {
        let mut bytes = [0; 8];
        let fresh = read_entropy(&mut bytes).then_some(u64::from_le_bytes(bytes))?;
        SECRET.with(|secret| {
            secret.update(|secret| secret.or(Some(fresh)));
            secret.get()
        })
    });
    unique(secret.unwrap_or(0))
}

/// Scrambles `key` with a counter. For one key, no result comes twice.
#[must_use]
pub fn unique(key: u64) -> u64 {
    let count = COUNT.with(|count| count.replace(count.get().wrapping_add(1)));
    // SplitMix64, of which every step is one-to-one.
    let mixed = (key ^ count).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// Fills `buf` from the entropy hook, however little it gives at a time; `false` if it runs dry.
pub fn read_entropy(mut buf: &mut [u8]) -> bool {
    while !buf.is_empty() {
        match freestd_hooks::entropy(buf) {
            0 => return false,
            count => buf = &mut buf[count..],
        }
    }
    true
}
