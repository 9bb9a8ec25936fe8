//! The maps' keyed hash, made for a chip whose only multiplication is 32 by 32 to 32 bits.
//!
//! Each word goes through two secret multipliers with a fold between them. One would not do: a
//! difference in the top bit survives any odd multiplier, so a later word could cancel it whatever
//! the key. The fold copies that bit down, where the second multiplier scatters it.

/// Two odd multipliers.
#[derive(Clone, Copy)]
pub(crate) struct Key(u32, u32);

impl Key {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed as u32 | 1, (seed >> 32) as u32 | 1)
    }

    /// One-to-one.
    #[inline(always)]
    fn scramble(self, word: u32) -> u32 {
        fold(word.wrapping_mul(self.0)).wrapping_mul(self.1)
    }
}

#[inline(always)]
fn fold(word: u32) -> u32 {
    word ^ word >> 16
}

#[derive(Clone, Copy)]
pub(crate) struct Mixer {
    key: Key,
    state: u32,
    /// A digest of the earlier states, which makes the hash 64 bits wide. A table on a 32-bit chip
    /// reads only the low half of a hash, so there the optimiser drops most of this work.
    history: u32,
}

impl Mixer {
    #[inline(always)]
    pub(crate) fn new(key: Key) -> Self {
        Self { key, state: key.1, history: 0 }
    }

    #[inline(always)]
    fn absorb(&mut self, word: u32) {
        self.history = self.history.wrapping_mul(self.key.0).wrapping_add(self.state);
        self.state = self.key.scramble(self.state ^ word);
    }

    /// Takes an integer that is `bytes` wide.
    #[inline(always)]
    pub(crate) fn write_integer(&mut self, value: u128, bytes: usize) {
        // A loop would stay one in a build for size.
        self.absorb(value as u32);
        if bytes > 4 {
            self.absorb((value >> 32) as u32);
        }
        if bytes > 8 {
            self.absorb((value >> 64) as u32);
            self.absorb((value >> 96) as u32);
        }
    }

    /// Takes whole words, and then what is left under a 1 that marks its length.
    #[inline(always)]
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        (self.state, self.history) = with_bytes(bytes, self.key, self.state, self.history);
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> u64 {
        // Under some keys, two rounds leave inputs that differ only in their top bits crowded.
        let low = fold(fold(self.state).wrapping_mul(self.key.0));
        let high = fold(self.key.scramble(self.history.wrapping_add(low)));
        u64::from(high) << 32 | u64::from(low)
    }
}

#[inline(never)]
fn with_bytes(bytes: &[u8], key: Key, state: u32, history: u32) -> (u32, u32) {
    let mut mixer = Mixer { key, state, history };
    let (words, rest) = bytes.as_chunks::<4>();
    // Small chips put an unaligned word together from its bytes. A `String` is always aligned.
    // SAFETY: any four bytes are a `u32`.
    if let ([], aligned, []) = unsafe { words.align_to::<u32>() } {
        aligned.iter().for_each(|&word| mixer.absorb(word));
    } else {
        words.iter().for_each(|&word| mixer.absorb(u32::from_ne_bytes(word)));
    }
    mixer.absorb(rest.iter().fold(1, |word, &byte| word << 8 | u32::from(byte)));
    (mixer.state, mixer.history)
}
