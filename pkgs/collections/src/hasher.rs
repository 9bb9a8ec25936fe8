//! The default way to hash.

use core::{
    cell::OnceCell,
    fmt,
    hash::{BuildHasher, Hasher},
};

use foldhash::{SharedSeed, fast::FoldHasher};
use freestd_seed::seed;
use siphasher::sip::SipHasher13;

/// Builds hashers that share a key, which differs from every other `RandomState`'s.
#[derive(Clone)]
pub struct RandomState {
    own: u64,
    shared: &'static SharedSeed,
}

impl RandomState {
    /// Takes a new key. It is unpredictable if the board has entropy.
    #[must_use]
    pub fn new() -> Self {
        Self { own: seed(), shared: shared_seed() }
    }
}

/// The larger part of foldhash's key. Whoever knows it can make keys collide.
fn shared_seed() -> &'static SharedSeed {
    struct Global(OnceCell<SharedSeed>);
    // SAFETY: the cell is reached only in critical sections, and its value never changes once set.
    unsafe impl Sync for Global {}
    static GLOBAL: Global = Global(OnceCell::new());

    freestd_hooks::critical(|| GLOBAL.0.get()).unwrap_or_else(|| {
        // Without `black_box`, the optimiser moves this long computation into the section.
        let fresh = core::hint::black_box(SharedSeed::from_u64(seed()));
        freestd_hooks::critical(|| GLOBAL.0.get_or_init(|| fresh))
    })
}

impl Default for RandomState {
    fn default() -> Self {
        Self::new()
    }
}

impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;

    #[inline]
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher(Algorithm::Fold(FoldHasher::with_seed(self.own, self.shared)))
    }
}

impl fmt::Debug for RandomState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomState").finish_non_exhaustive()
    }
}

/// foldhash when it comes from a [`RandomState`], and std's SipHash-1-3 when it comes from `new`.
#[derive(Clone)]
pub struct DefaultHasher(Algorithm);

#[derive(Clone)]
enum Algorithm {
    Fold(FoldHasher<'static>),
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
        #[inline]
        fn $method(&mut self, value: $integer) {
            match &mut self.0 {
                Algorithm::Fold(hasher) => hasher.$method(value),
                Algorithm::Sip { state, write, .. } => write(state, &value.to_ne_bytes()),
            }
        }
    )*};
}

impl Hasher for DefaultHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        match &mut self.0 {
            Algorithm::Fold(hasher) => hasher.write(bytes),
            Algorithm::Sip { state, write, .. } => write(state, bytes),
        }
    }

    write_integers! {
        write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128) write_usize(usize)
    }

    #[inline]
    fn finish(&self) -> u64 {
        match &self.0 {
            Algorithm::Fold(hasher) => hasher.finish(),
            Algorithm::Sip { state, finish, .. } => finish(state),
        }
    }
}

impl fmt::Debug for DefaultHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DefaultHasher").finish_non_exhaustive()
    }
}
