//! The layout of a stack frame. From the stack pointer up: outgoing arguments, spills, slots.

use super::too_large;
use crate::edit::operands;
use freecc_ir::{Function, Operand, Slot, Symbols};
use std::io;

const LARGEST_FRAME: u64 = 1 << 30;

pub(crate) struct Frame {
    /// Where the spills start.
    pub(crate) spills: u32,
    slots: Vec<u32>,
    pub(crate) size: u32,
}

impl Frame {
    /// Lays out the slots that are still used, the small ones nearest, where offsets are cheap.
    pub(crate) fn new(
        f: &Function,
        symbols: &Symbols,
        outgoing: u32,
        spill_bytes: u32,
    ) -> io::Result<Self> {
        let mut slots = vec![0; f.slots.len()];
        let mut used = Vec::new();
        operands(f, |operand| {
            if let Operand::Slot(Slot(slot), _) = operand
                && std::mem::replace(&mut slots[slot as usize], 1) == 0
            {
                used.push(slot as usize);
            }
        });
        used.sort_by_key(|&slot| f.slots[slot].size);
        let mut size = u64::from(outgoing) + u64::from(spill_bytes);
        for slot in used {
            size = size.next_multiple_of(f.slots[slot].align.max(1).into());
            slots[slot] = size as u32;
            size += u64::from(f.slots[slot].size);
        }
        if size >= LARGEST_FRAME {
            return Err(too_large(format_args!(
                "the locals of '{}' take 1 GiB or more",
                symbols.display(f.symbol)
            )));
        }
        Ok(Self { spills: outgoing, slots, size: size as u32 })
    }

    /// The distance from the stack pointer to a place in a slot.
    pub(crate) fn offset(&self, slot: Slot, within: i32) -> i32 {
        self.slots[slot.0 as usize] as i32 + within
    }
}
