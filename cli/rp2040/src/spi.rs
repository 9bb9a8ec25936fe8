//! The data path of a PL022 (RP2040 datasheet, 4.4), whose transfers take no time. `rp2040-emu`'s
//! never receives, so a transfer on it would not end.

use std::collections::VecDeque;

use crate::peripherals::Write;

const CR0: u32 = 0x00;
const CR1: u32 = 0x04;
pub(crate) const DR: u32 = 0x08;
const SR: u32 = 0x0c;
const CPSR: u32 = 0x10;

const DEPTH: usize = 8;
const SR_TX_EMPTY_AND_NOT_FULL: u32 = 0b11;
const CR0_MODE_0_BYTES: u32 = 0x07;
const CR0_MODE_3_BYTES: u32 = 0xc7;
const CR1_ENABLED_MASTER: u32 = 0b10;

#[derive(Default)]
pub(crate) struct Spi {
    received: VecDeque<u8>,
    cr0: u32,
    cr1: u32,
    prescaler: u32,
}

impl Spi {
    /// Whether reads of `register` are modelled here.
    pub(crate) fn has(register: u32) -> bool {
        matches!(register, DR | SR)
    }

    pub(crate) fn read(&mut self, register: u32) -> u32 {
        if register == DR {
            return self.received.pop_front().unwrap_or(0).into();
        }
        SR_TX_EMPTY_AND_NOT_FULL
            | u32::from(!self.received.is_empty()) << 2
            | u32::from(self.received.len() == DEPTH) << 3
    }

    /// Notes a write to any register but `DR`.
    pub(crate) fn configure(&mut self, register: u32, write: Write) {
        match register {
            CR0 => write.apply(&mut self.cr0),
            CR1 => write.apply(&mut self.cr1),
            CPSR => write.apply(&mut self.prescaler),
            _ => {}
        }
    }

    /// A byte that finds the FIFO full is lost.
    pub(crate) fn receive(&mut self, byte: u8) {
        if self.received.len() < DEPTH {
            self.received.push_back(byte);
        }
    }

    /// Its clock in hertz, if it sends bytes that are to be sampled on the rising edge.
    pub(crate) fn byte_rate(&self, peripheral_hz: u32) -> Option<u32> {
        let divider = (self.prescaler & 0xfe) * ((self.cr0 >> 8 & 0xff) + 1);
        let fits = matches!(self.cr0 & 0xff, CR0_MODE_0_BYTES | CR0_MODE_3_BYTES);
        peripheral_hz.checked_div(divider).filter(|_| fits && self.cr1 == CR1_ENABLED_MASTER)
    }
}
