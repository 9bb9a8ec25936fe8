//! The free blocks, in lists by size, with a bitmap of the lists that are not empty.

use super::block::{Back, Block, GRAIN};

/// Blocks under this many grains have a bin for each size, so they get the best fit.
const EXACT: usize = 64;
const EXACT_LIMIT: usize = EXACT * GRAIN;
/// Above that, each doubling of the size has this many bins.
const STEPS: usize = 4;
pub(super) const COUNT: usize = EXACT + STEPS * (usize::BITS - EXACT_LIMIT.ilog2()) as usize;
/// One spare bit lets a search start just past the last bin.
const WORDS: usize = (COUNT + 1).div_ceil(32);
/// How many blocks of a mixed bin are tried when no larger bin has any.
const TRIES: usize = 6;

#[repr(C)]
pub(super) struct Bins {
    pub(super) occupied: [u32; WORDS],
    pub(super) heads: [Option<Block>; COUNT],
}

/// The bin for a free block of `size` bytes; always under [`COUNT`].
#[inline(always)]
pub(super) fn bin_of(size: usize) -> usize {
    if size < EXACT_LIMIT { size / GRAIN } else { mixed_bin_of(size) }
}

#[inline(always)]
fn mixed_bin_of(size: usize) -> usize {
    let counts_zeros_in_hardware =
        cfg!(any(target_abi = "eabihf", target_arch = "wasm32", target_pointer_width = "64"));
    if counts_zeros_in_hardware { bin_by_logarithm(size) } else { bin_by_shifting(size) }
}

#[inline(always)]
pub(super) fn bin_by_logarithm(size: usize) -> usize {
    let log = size.ilog2();
    let doublings = (log - EXACT_LIMIT.ilog2()) as usize;
    EXACT - STEPS + STEPS * doublings + (size >> (log - STEPS.ilog2()))
}

#[inline(always)]
pub(super) fn bin_by_shifting(size: usize) -> usize {
    // Scaled so that the first doubling is STEPS..2 * STEPS. These loops take a few turns at most,
    // and beat the software `leading_zeros` of small chips.
    let (mut scaled, mut bin) = (size / (EXACT_LIMIT / STEPS), EXACT - STEPS);
    while scaled >= STEPS << 4 {
        (scaled, bin) = (scaled >> 4, bin + 4 * STEPS);
    }
    while scaled >= STEPS << 1 {
        (scaled, bin) = (scaled >> 1, bin + STEPS);
    }
    bin + scaled
}

impl Bins {
    pub(super) const EMPTY: Self = Self { occupied: [0; WORDS], heads: [None; COUNT] };

    /// Marks `block` free and lists it.
    ///
    /// # Safety
    /// Its `size` bytes must be in no other block.
    #[inline(always)]
    pub(super) unsafe fn insert(&mut self, block: Block, size: usize) {
        let bin = bin_of(size);
        // SAFETY: `bin` is under `COUNT`, and what a bin lists is free.
        unsafe {
            block.set_free(size);
            block.back().write(Back::bin(bin));
            let next = self.heads.get_unchecked_mut(bin).replace(block);
            block.next().write(next);
            match next {
                Some(next) => next.back().write(Back::block(block)),
                None => self.flip(bin),
            }
        }
    }

    /// # Safety
    /// `block` must be listed here.
    #[inline(always)]
    pub(super) unsafe fn remove(&mut self, block: Block) {
        // SAFETY: a listed block's links name listed blocks, or its bin.
        unsafe {
            let (next, back) = (block.next().read(), block.back().read());
            if let Some(next) = next {
                next.back().write(back);
            }
            match back.get() {
                Ok(previous) => previous.next().write(next),
                Err(bin) => {
                    *self.heads.get_unchecked_mut(bin) = next;
                    if next.is_none() {
                        self.flip(bin);
                    }
                }
            }
        }
    }

    /// Unlists the first block of the smallest bin whose blocks all have `size` bytes or more.
    #[inline(always)]
    pub(super) fn pop(&mut self, size: usize) -> Option<Block> {
        let mut bin = bin_of(size - GRAIN) + 1;
        // SAFETY: `bin` is at most `COUNT`, which has a bit.
        let mut bits = unsafe { self.occupied.get_unchecked(bin / 32) } >> (bin % 32);
        while bits == 0 {
            bin = (bin | 31) + 1;
            bits = *self.occupied.get(bin / 32)?;
        }
        // SAFETY: a set bit stands for a bin that lists a block.
        unsafe {
            bin += bits.trailing_zeros() as usize;
            let head = self.heads.get_unchecked_mut(bin);
            let block = head.unwrap_unchecked();
            *head = block.next().read();
            match *head {
                Some(next) => next.back().write(Back::bin(bin)),
                None => self.flip(bin),
            }
            Some(block)
        }
    }

    /// If one of the first few blocks in the bin that [`pop`](Self::pop) skips has `size` bytes or
    /// more, unlists it.
    #[inline]
    pub(super) fn pop_close(&mut self, size: usize) -> Option<Block> {
        let mut block = (*self.heads.get(bin_of(size))?)?;
        for _ in 0..TRIES {
            // SAFETY: what a bin lists is free.
            unsafe {
                if block.header().size() >= size {
                    self.remove(block);
                    return Some(block);
                }
                block = block.next().read()?;
            }
        }
        None
    }

    #[inline(always)]
    unsafe fn flip(&mut self, bin: usize) {
        // SAFETY: callers pass a bin under `COUNT`.
        *unsafe { self.occupied.get_unchecked_mut(bin / 32) } ^= 1u32.rotate_left(bin as u32);
    }
}
