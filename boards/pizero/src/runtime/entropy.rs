//! The hardware random number generator, which the datasheet leaves out.

use core::sync::atomic::Ordering;

use crate::{
    interrupt::IN_HANDLER,
    registers::{Block, Registers},
};

const RNG: Block<0x10_4000> = Block::NEW;
const CONTROL: usize = 0x00;
/// The top byte counts the words that are ready; the rest, the bits still to be discarded.
const STATUS: usize = 0x04;
const DATA: usize = 0x08;

/// Its first output is less random.
const WARM_UP_BITS: u32 = 0x4_0000;
/// Several times as long as the warm-up takes.
const PATIENCE_US: u32 = 2_000_000;
const PATIENCE_IN_HANDLER_US: u32 = 1000;

/// Begins the warm-up, so that it overlaps the program's start.
pub(super) fn start() {
    if RNG.get(CONTROL) & 1 == 0 {
        RNG.set(STATUS, WARM_UP_BITS);
        RNG.set(CONTROL, 1);
    }
}

pub(super) fn fill(buf: &mut [u8]) -> usize {
    let mut filled = 0;
    for chunk in buf.chunks_mut(4) {
        let Some(word) = next_word() else { break };
        chunk.iter_mut().zip(word.to_le_bytes()).for_each(|(slot, byte)| *slot = byte);
        filled += chunk.len();
    }
    filled
}

fn next_word() -> Option<u32> {
    let in_handler = IN_HANDLER.load(Ordering::Relaxed);
    let patience = if in_handler { PATIENCE_IN_HANDLER_US } else { PATIENCE_US };
    let ready = |status: u32| status >> 24 != 0;
    loop {
        RNG.wait(STATUS, patience, ready)?;
        // A handler may have taken the word meanwhile.
        let word = critical_section::with(|_| ready(RNG.get(STATUS)).then(|| RNG.get(DATA)));
        if word.is_some() {
            return word;
        }
    }
}
