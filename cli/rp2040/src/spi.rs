//! The data path of a PL022 (RP2040 datasheet, 4.4) with no device attached. `rp2040-emu`'s never
//! receives, so a transfer on it would not end.

const DR: u32 = 0x08;
const SR: u32 = 0x0c;

const DEPTH: u32 = 8;
const SR_TX_EMPTY_AND_NOT_FULL: u32 = 0b11;

#[derive(Default)]
pub(crate) struct Spi {
    received: u32,
}

impl Spi {
    /// Whether `register` is modelled here.
    pub(crate) fn has(register: u32) -> bool {
        matches!(register, DR | SR)
    }

    pub(crate) fn read(&mut self, register: u32) -> u32 {
        if register == DR {
            self.received = self.received.saturating_sub(1);
            return 0;
        }
        SR_TX_EMPTY_AND_NOT_FULL
            | u32::from(self.received != 0) << 2
            | u32::from(self.received == DEPTH) << 3
    }

    pub(crate) fn write(&mut self, register: u32) {
        if register == DR {
            self.received = DEPTH.min(self.received + 1);
        }
    }
}
