//! Entropy from the ring oscillator's jitter (RP2040 datasheet, 2.17.5).
//!
//! Its bit is biased and correlated, so four samples count as one bit, every batch is tested, and
//! only a hash of the batch leaves this module.

use ascon_hash::{AsconHash256, Digest};
use rp2040_hal::pac;

use crate::time;

/// A word of samples is worth a byte. A hash map's seed takes a short batch, and a key a long one.
const SHORT_BATCH: usize = 8;
const LONG_BATCH: usize = 32;
/// About 65 periods of the oscillator, for jitter to build up.
const SAMPLE_INTERVAL_US: u32 = 10;
const WINDOW_WORDS: usize = 4;
/// Of a window's 128 samples, 64 are expected to differ from those any lag later, and 41 if the
/// bit is 1 four times in five.
const FEWEST_DIFFERENCES: u32 = 12;

pub(crate) fn fill(buf: &mut [u8]) -> usize {
    let mut filled = 0;
    for chunk in buf.chunks_mut(AsconHash256::output_size()) {
        let mut batch = [0; LONG_BATCH];
        let batch = &mut batch[..if chunk.len() <= SHORT_BATCH { SHORT_BATCH } else { LONG_BATCH }];
        batch.fill_with(sample_word);
        if (1..=batch.len() * 32 / 2).any(|lag| repeats(batch, lag)) {
            break;
        }
        let mut hash = AsconHash256::new();
        batch.iter().for_each(|word| hash.update(word.to_le_bytes()));
        chunk.iter_mut().zip(hash.finalize()).for_each(|(slot, byte)| *slot = byte);
        filled += chunk.len();
    }
    filled
}

/// The earliest sample is the lowest bit.
fn sample_word() -> u32 {
    // SAFETY: reading the random bit has no effect.
    let rosc = unsafe { &*pac::ROSC::ptr() };
    (0..32).fold(0, |word, _| {
        let start = time::now_us();
        while time::now_us().wrapping_sub(start) < SAMPLE_INTERVAL_US {}
        word >> 1 | rosc.randombit().read().bits() << 31
    })
}

/// Whether some window of the batch all but equals the samples `lag` later. A stuck bit repeats at
/// every lag, and a periodic one at its period.
fn repeats(batch: &[u32], lag: usize) -> bool {
    // A batch's length is a power of two.
    let word = |index: usize| batch.get(index & (batch.len() - 1)).map_or(0, |word| *word);
    let (words, bits) = (lag / 32, lag % 32);
    let later = |index| word(index + words) >> bits | word(index + words + 1) << 1 << (31 - bits);
    // Windows that reach past the end wrap around, and so compare at its length less `lag`.
    (0..batch.len()).step_by(WINDOW_WORDS).any(|start| {
        let mut differences = 0;
        (start..start + WINDOW_WORDS).all(|index| {
            differences += (word(index) ^ later(index)).count_ones();
            differences < FEWEST_DIFFERENCES
        })
    })
}
