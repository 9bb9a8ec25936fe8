//! Random numbers from `rand` and `chacha20`.

use core::{convert::Infallible, ops::Range};

use chacha20::ChaCha20Rng;
use rand::{Rng, RngExt, SeedableRng, rngs::SmallRng};

pub struct FastRng(SmallRng);

impl FastRng {
    pub fn with_seed(seed: u64) -> Self {
        Self(SmallRng::seed_from_u64(seed))
    }

    pub fn u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn range(&mut self, range: Range<u32>) -> u32 {
        self.0.random_range(range)
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}

/// One generator for the program, which keeps its key for ever and takes no lock.
pub fn secure_bytes(bytes: &mut [u8]) -> Result<(), Infallible> {
    static mut GENERATOR: Option<ChaCha20Rng> = None;
    let generator = &raw mut GENERATOR;
    // SAFETY: there is one thread, and only this function names the generator.
    unsafe { &mut *generator }
        .get_or_insert_with(|| ChaCha20Rng::from_seed([7; 32]))
        .fill_bytes(bytes);
    Ok(())
}
