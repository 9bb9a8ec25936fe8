//! Seeds that are always to be had.

use core::cell::Cell;

use critical_section::Mutex;

use crate::read_entropy;

/// A seed for a hash map: different at each call, and unpredictable if the board has entropy.
///
/// It is no secret key, since one seed gives away the others.
#[must_use]
pub fn seed() -> u64 {
    static SECRET: Mutex<Cell<Option<u64>>> = Mutex::new(Cell::new(None));
    let secret = critical_section::with(|cs| SECRET.borrow(cs).get()).or_else(|| {
        let mut bytes = [0; 8];
        let fresh = read_entropy(&mut bytes).then_some(u64::from_le_bytes(bytes))?;
        critical_section::with(|cs| {
            let secret = SECRET.borrow(cs);
            secret.set(secret.get().or(Some(fresh)));
            secret.get()
        })
    });
    unique(secret.unwrap_or(0))
}

/// Scrambles `key` with a counter. For one key, no result comes twice.
pub(crate) fn unique(key: u64) -> u64 {
    use rand_core::{Rng, SeedableRng};

    static COUNT: Mutex<Cell<u64>> = Mutex::new(Cell::new(0));
    let count = critical_section::with(|cs| {
        let count = COUNT.borrow(cs);
        count.replace(count.get().wrapping_add(1))
    });
    rand_xoshiro::SplitMix64::seed_from_u64(key ^ count).next_u64()
}
