//! ChaCha20 with fast key erasure: each request replaces the key that it used, so that what is in
//! memory afterwards tells nothing about its output.

use core::{cell::Cell, fmt};

use chacha20::ChaCha20Rng;
use critical_section::Mutex;
use freestd_seed::read_entropy;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng, utils::next_word_via_fill};
use zeroize::Zeroize;

/// Words, not bytes, keep the critical sections short.
type Key = [u32; 8];

struct Pool {
    key: Cell<Key>,
    keyed: Cell<bool>,
    /// Requests that overlap start from the same key, so each takes a stream of its own.
    next_stream: Cell<u64>,
}

static POOL: Mutex<Pool> =
    Mutex::new(Pool { key: Cell::new([0; 8]), keyed: Cell::new(false), next_stream: Cell::new(0) });

/// A forked process shares its parent's pool, so there each request adds fresh entropy.
const CAN_FORK: bool = cfg!(unix);

/// Fills `buf` with bytes fit for keys and nonces.
///
/// # Errors
///
/// If the board has not supplied entropy; `buf` is then unchanged. A later call tries again.
pub fn secure_bytes(buf: &mut [u8]) -> Result<(), Error> {
    if CAN_FORK || !critical_section::with(|cs| POOL.borrow(cs).keyed.get()) {
        let keyed = add_entropy();
        wipe_stack();
        keyed?;
    }
    generate(buf);
    wipe_stack();
    Ok(())
}

#[inline(never)]
fn add_entropy() -> Result<(), Error> {
    let mut bytes = [0; size_of::<Key>()];
    // One byte over and over is a stuck source, or a hook that wrote nothing.
    if !read_entropy(&mut bytes) || bytes.iter().all(|&byte| byte == bytes[0]) {
        return Err(Error(()));
    }
    mix_into_key(&rand_core::utils::read_words(&bytes));
    Ok(())
}

#[inline(never)]
fn generate(buf: &mut [u8]) {
    let (key, stream) = critical_section::with(|cs| {
        let pool = POOL.borrow(cs);
        (pool.key.get(), pool.next_stream.replace(pool.next_stream.get().wrapping_add(1)))
    });
    let mut seed = [0; size_of::<Key>()];
    for (bytes, word) in seed.as_chunks_mut().0.iter_mut().zip(key) {
        *bytes = word.to_le_bytes();
    }
    let mut cipher = ChaCha20Rng::from_seed(seed);
    cipher.set_stream(stream);
    mix_into_key(&core::array::from_fn(|_| cipher.next_u32()));
    cipher.fill_bytes(buf);
}

/// Mixing, where replacing would do for one caller, keeps what an overlapping request has added.
fn mix_into_key(fresh: &Key) {
    critical_section::with(|cs| {
        let pool = POOL.borrow(cs);
        for (word, fresh) in pool.key.as_array_of_cells().iter().zip(fresh) {
            word.set(word.get() ^ fresh);
        }
        pool.keyed.set(true);
    });
}

/// Overwrites the frames of the call just made. Moves and spilled registers leave copies of the key
/// and the output there, which wiping each variable would miss.
#[inline(never)]
fn wipe_stack() {
    let mut frames = [0_usize; 320];
    frames.zeroize();
}

/// [`secure_bytes`] behind [`rand_core`]'s traits. Each call costs a new key, so ask for many bytes
/// at once, or seed another generator from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SecureRng;

impl TryRng for SecureRng {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, buf: &mut [u8]) -> Result<(), Error> {
        secure_bytes(buf)
    }
}

impl TryCryptoRng for SecureRng {}

/// The board has no entropy hook, or its source has failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error(());

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no entropy: the hook `freestd_entropy` is missing or its source has failed")
    }
}

// `unwrap` and `main` show this form, so it too names the cause.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
