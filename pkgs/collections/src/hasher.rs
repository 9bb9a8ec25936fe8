//! The default way to hash.

use core::{
    fmt,
    hash::{BuildHasher, Hash, Hasher},
};

use siphasher::sip::SipHasher13;

use crate::mixer::{Key, Mixer};

/// Builds hashers that share a key, which differs from every other `RandomState`'s.
#[derive(Clone)]
pub struct RandomState(Key);

impl RandomState {
    /// Takes a new key. It is unpredictable if the board has entropy.
    #[must_use]
    pub fn new() -> Self {
        Self(Key::new(freestd_seed::seed()))
    }
}

impl Default for RandomState {
    fn default() -> Self {
        Self::new()
    }
}

impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;

    #[inline(always)]
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher(Algorithm::Quick(Mixer::new(self.0)))
    }

    // For an integer, the call would cost as much as the hash.
    #[inline(always)]
    #[expect(clippy::manual_hash_one, reason = "this is that method")]
    fn hash_one<T: Hash>(&self, value: T) -> u64 {
        let mut hasher = self.build_hasher();
        value.hash(&mut hasher);
        hasher.finish()
    }
}

impl fmt::Debug for RandomState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomState").finish_non_exhaustive()
    }
}

/// A quick keyed hash when it comes from a [`RandomState`], and std's SipHash-1-3 when from `new`.
#[derive(Clone)]
pub struct DefaultHasher(Algorithm);

#[derive(Clone)]
enum Algorithm {
    Quick(Mixer),
    /// Calls go through pointers so that a program which only has maps links no SipHash.
    Sip {
        state: SipHasher13,
        write: fn(&mut SipHasher13, &[u8]),
        finish: fn(&SipHasher13) -> u64,
    },
}

impl DefaultHasher {
    /// A hasher with a fixed key, whose results are the same as std's on a like machine.
    #[must_use]
    pub fn new() -> Self {
        let state = SipHasher13::new();
        Self(Algorithm::Sip { state, write: Hasher::write, finish: Hasher::finish })
    }
}

impl Default for DefaultHasher {
    fn default() -> Self {
        Self::new()
    }
}

macro_rules! write_integers {
    ($($method:ident($integer:ty))*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $integer) {
            match &mut self.0 {
                Algorithm::Quick(hasher) => hasher.write_integer(value as u128, size_of::<$integer>()),
                Algorithm::Sip { state, write, .. } => write(state, &value.to_ne_bytes()),
            }
        }
    )*};
}

// Inlined, so that the choice of algorithm folds away.
impl Hasher for DefaultHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        match &mut self.0 {
            Algorithm::Quick(hasher) => hasher.write(bytes),
            Algorithm::Sip { state, write, .. } => write(state, bytes),
        }
    }

    write_integers! {
        write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128) write_usize(usize)
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        match &self.0 {
            Algorithm::Quick(hasher) => hasher.finish(),
            Algorithm::Sip { state, finish, .. } => finish(state),
        }
    }
}

impl fmt::Debug for DefaultHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DefaultHasher").finish_non_exhaustive()
    }
}
