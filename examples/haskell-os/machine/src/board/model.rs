//! A Pi Zero's pins and two radios, modelled.

use std::env;

use freehs_runtime::{Call, Handle, Outcome};
use haskell_os_nrf24::model::{Air, Wires};
pub(super) use {no_mmu as mmu_control, no_mmu as mmu_descriptor};
pub(super) use {no_mmu as mmu_fault, no_mmu as mmu_table};

use super::{PIN_COUNT, PinAction, RADIO_PINS};
use crate::failure;

/// The percentage of packets that the air loses, unless the variable gives another.
const LOSS: (&str, u8) = ("HASKELL_OS_LOSS", 10);

pub(crate) type Radio = haskell_os_nrf24::Radio<Wires, Wires>;

pub(crate) struct Board {
    levels: [bool; PIN_COUNT],
    pub(crate) radios: [Radio; 2],
}

impl Board {
    pub(crate) fn take(handle: &Handle) -> Option<Self> {
        let air = Air::new(0);
        air.set_loss(env::var(LOSS.0).ok().and_then(|text| text.parse().ok()).unwrap_or(LOSS.1));
        let radios = [handle.clone(), handle.clone()].map(|handle| {
            let wires = air.add_chip(move || handle.wake());
            Radio::new(wires.clone(), wires)
        });
        Some(Self { levels: [false; PIN_COUNT], radios })
    }

    pub(super) fn pin(&mut self, number: u8, action: PinAction) -> Option<bool> {
        let is_radio =
            RADIO_PINS.iter().any(|it| [it.select, it.enable, it.interrupt].contains(&number));
        if is_radio || matches!(number, 9..=11 | 14 | 15 | 48..) {
            return None;
        }
        let level = &mut self.levels[usize::from(number)];
        match action {
            PinAction::Drive(high) => *level = high,
            // An input is pulled down.
            PinAction::Release => *level = false,
            PinAction::Read => {}
        }
        Some(*level)
    }
}

/// Returns, and the OS starts again on a new model.
pub(crate) fn reset() {}

pub(super) fn no_mmu(_: &mut Call) -> Outcome {
    Err(failure("only the Pi Zero has an MMU table to show"))
}
