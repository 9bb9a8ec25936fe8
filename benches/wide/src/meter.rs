//! Timing one case.

use core::{
    fmt::{self, Write},
    hash::{Hash, Hasher},
    hint::black_box,
};

use crate::machine;

pub struct Meter {
    /// The ticks that [`CALLS`] calls of nothing take.
    overhead: u64,
}

const CALLS: u32 = 64;

impl Meter {
    pub fn new() -> Self {
        Self { overhead: measure(|input| input).0 }
    }

    /// Times `work`, and the drop of its result, on seeded numbers of every bit length.
    pub fn case<T: Hash>(&mut self, name: &str, work: impl FnMut(u32) -> T) {
        let (ticks, digest) = measure(work);
        let ticks = ticks.saturating_sub(self.overhead);
        _ = core::writeln!(Report, "{name}\t{ticks}\t{CALLS}\t{digest}");
    }
}

fn measure<T: Hash>(mut work: impl FnMut(u32) -> T) -> (u64, u64) {
    let (mut ticks, mut digest, mut seed) = (0, Digest(0), 1_u32);
    let printed = machine::printed();
    // The first call pays for whatever is set up once, and is not counted.
    for call in 0..=CALLS {
        seed = seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let (input, mut result) = ((seed | 1 << 31) >> (call % 32), None);
        let working = time(&mut || result = Some(work(black_box(input))));
        result.hash(&mut digest);
        let dropping = time(&mut || result = None);
        ticks += if call > 0 { working + dropping } else { 0 };
    }
    (machine::printed() - printed).hash(&mut digest);
    (ticks, digest.0)
}

#[inline(never)]
fn time(work: &mut dyn FnMut()) -> u64 {
    let work = black_box(work);
    let start = machine::ticks();
    work();
    machine::ticks().wrapping_sub(start).into()
}

/// FNV-1a.
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Report;

impl Write for Report {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(machine::report);
        Ok(())
    }
}
