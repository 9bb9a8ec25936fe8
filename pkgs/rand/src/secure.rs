//! ChaCha20 with fast key erasure: each batch of output replaces the key that made it, and each
//! byte is wiped as it is handed out, so what is in memory tells nothing about earlier output.

use core::{
    cell::{Cell, RefCell},
    fmt,
};

use critical_section::Mutex;
use freestd_seed::read_entropy;
use rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};
use zeroize::Zeroize;

use crate::chacha::{Block, ChaCha20, Key};

/// Requests of up to this many bytes share a batch. More would mask interrupts for too long.
const SMALL: usize = 32;
/// Four blocks, less the next key.
const BATCH: usize = 4 * 64 - size_of::<Key>();

struct Pool {
    key: Cell<Key>,
    keyed: Cell<bool>,
    /// Requests that overlap start from the same key, so each takes a stream of its own.
    next_stream: Cell<u64>,
}

static POOL: Mutex<Pool> =
    Mutex::new(Pool { key: Cell::new([0; 8]), keyed: Cell::new(false), next_stream: Cell::new(0) });

/// Output for small requests. The first `left` bytes are unused, and the rest are zeros.
#[repr(C)]
struct Reserve {
    left: usize,
    bytes: [u8; BATCH],
}

static RESERVE: Mutex<RefCell<Reserve>> =
    Mutex::new(RefCell::new(Reserve { left: 0, bytes: [0; BATCH] }));

/// A forked process shares its parent's pool, so there each request adds fresh entropy, and
/// nothing is kept in reserve.
const CAN_FORK: bool = cfg!(unix);

/// Fills `buf` with bytes fit for keys and nonces.
///
/// # Errors
///
/// If the board has not supplied entropy; `buf` is then unchanged. A later call tries again.
pub fn secure_bytes(buf: &mut [u8]) -> Result<(), Error> {
    let small = !CAN_FORK && buf.len() <= SMALL;
    if small && with_reserve(|reserve| reserve.take(buf)) {
        return Ok(());
    }
    if CAN_FORK || !critical_section::with(|cs| POOL.borrow(cs).keyed.get()) {
        let keyed = add_entropy();
        wipe_stack();
        keyed?;
    }
    if small {
        renew_reserve(buf)
    } else {
        generate(buf)
    }
    wipe_stack();
    Ok(())
}

#[inline(always)]
fn with_reserve<R>(work: impl FnOnce(&mut Reserve) -> R) -> R {
    critical_section::with(|cs| work(&mut RESERVE.borrow_ref_mut(cs)))
}

impl Reserve {
    /// Fills `buf` and wipes those bytes, if there are enough. Whole words go, as they copy faster.
    #[inline(always)]
    fn take(&mut self, buf: &mut [u8]) -> bool {
        // An empty reserve refuses even an empty request, which must fail if there is no entropy.
        let start = self.left.wrapping_sub(buf.len()) & !3;
        let Some(taken @ [_, ..]) = self.bytes.get_mut(start..self.left) else { return false };
        let Some(wanted) = taken.get(..buf.len()) else { return false };
        buf.copy_from_slice(wanted);
        taken.fill(0);
        self.left = start;
        true
    }
}

/// Fills the small `buf` from a new batch, and keeps the rest of that.
#[inline(never)]
fn renew_reserve(buf: &mut [u8]) {
    let mut fresh = Reserve { left: BATCH, bytes: [0; BATCH] };
    generate(&mut fresh.bytes);
    fresh.take(buf);
    with_reserve(|reserve| *reserve = fresh);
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
    let (mut cipher, mut block) = (ChaCha20::new(key, stream), Block([[0; 4]; 16]));
    cipher.next_block(&mut block);
    mix_into_key(&core::array::from_fn(|at| u32::from_le_bytes(block.0[at])));
    let (first, rest) = buf.split_at_mut(buf.len().min(size_of::<Key>()));
    first.copy_from_slice(&block.0[key.len()..].as_flattened()[..first.len()]);
    for chunk in rest.chunks_mut(size_of::<Block>()) {
        cipher.next_block(&mut block);
        chunk.copy_from_slice(&block.0.as_flattened()[..chunk.len()]);
    }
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
    // Wide elements take fewer turns of the loop.
    let mut frames = [0_u128; 320 * size_of::<usize>() / 16];
    frames.zeroize();
}

/// [`secure_bytes`] behind [`rand_core`]'s traits.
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

#[cfg(test)]
mod tests {
    extern crate std;

    use std::{collections::HashSet, vec::Vec};

    use rand_core::{Rng, SeedableRng};

    use super::*;

    /// The pool is the process's, so this is one test.
    #[test]
    fn output_is_the_ciphers_and_is_handed_out_once() {
        for len in 0..200 {
            let (key, stream) = critical_section::with(|cs| {
                (POOL.borrow(cs).key.get(), POOL.borrow(cs).next_stream.get())
            });
            let seed = Vec::from_iter(key.into_iter().flat_map(u32::to_le_bytes));
            let mut plain = chacha20::ChaCha20Rng::from_seed(seed.try_into().unwrap());
            plain.set_stream(stream);
            let (mut ours, mut theirs) = ([0; 200], [0; 232]);
            generate(&mut ours[..len]);
            plain.fill_bytes(&mut theirs);
            assert_eq!(ours[..len], theirs[32..][..len]);
        }

        assert!(!with_reserve(|reserve| reserve.take(&mut [])));
        let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
        for _ in 0..500 {
            let buf = &mut [0; SMALL][..rng.usize(..=SMALL)];
            if !with_reserve(|reserve| reserve.take(buf)) {
                renew_reserve(buf);
            }
            assert!(buf.windows(6).all(|run| seen.insert(run.to_vec())), "bytes came twice");
            assert!(with_reserve(|it| it.bytes[it.left..].iter().all(|&byte| byte == 0)));
        }
    }
}
