//! Arm's PrimeCell UART (DDI 0183, chapter 3), as on the RP2040 and the BCM2835.

use crate::{Received, Uart};

const DR: usize = 0x00;
const FR: usize = 0x18;
const IBRD: usize = 0x24;
const FBRD: usize = 0x28;
const LCR_H: usize = 0x2c;
const CR: usize = 0x30;
const IFLS: usize = 0x34;
const IMSC: usize = 0x38;
const ICR: usize = 0x44;

const DR_OVERRUN: u32 = 1 << 11;
const FR_BUSY: u32 = 1 << 3;
const FR_RX_EMPTY: u32 = 1 << 4;
const FR_TX_FULL: u32 = 1 << 5;
const LCR_H_FIFOS: u32 = 1 << 4;
const LCR_H_8_BITS: u32 = 3 << 5;
const CR_ENABLE_BOTH_WAYS: u32 = 1 | 1 << 8 | 1 << 9;
/// Interrupt when the receiver is an eighth full, and when the transmitter is half empty.
const IFLS_LEVELS: u32 = 2;
const INT_RX: u32 = 1 << 4;
const INT_TX: u32 = 1 << 5;
/// Raised for input that is too little to reach the FIFO's level.
const INT_RX_TIMEOUT: u32 = 1 << 6;
const INT_ALL: u32 = 0x7ff;

/// The PL011 whose registers are at `BASE`.
#[derive(Debug)]
pub struct Pl011<const BASE: usize>(());

impl<const BASE: usize> Pl011<BASE> {
    /// # Safety
    ///
    /// A PL011 must be at `BASE`, and nothing else may drive it.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    /// Starts the UART with 8 data bits, no parity and one stop bit, at the rate nearest to `baud`
    /// that a reference clock of `clock_hz` can give. Anything in its FIFOs is lost.
    #[inline]
    pub fn configure(&self, clock_hz: u32, baud: u32) {
        let divisor = divisor(clock_hz, baud);
        self.set(CR, 0);
        self.set(IMSC, 0);
        // Turning the FIFOs off empties them.
        self.set(LCR_H, 0);
        self.set(ICR, INT_ALL);
        self.set(IBRD, divisor >> 6);
        self.set(FBRD, divisor & 0x3f);
        // This write also latches the divisor.
        self.set(LCR_H, LCR_H_8_BITS | LCR_H_FIFOS);
        self.set(IFLS, IFLS_LEVELS);
        self.set(CR, CR_ENABLE_BOTH_WAYS);
    }

    fn get(&self, register: usize) -> u32 {
        // SAFETY: `new`'s caller promised a PL011, and this is one of its registers.
        unsafe { ((BASE + register) as *const u32).read_volatile() }
    }

    fn set(&self, register: usize, value: u32) {
        // SAFETY: as in `get`.
        unsafe { ((BASE + register) as *mut u32).write_volatile(value) }
    }
}

/// `clock_hz / (16 * baud)` in 64ths, rounded, and held to the registers' range.
#[inline]
fn divisor(clock_hz: u32, baud: u32) -> u32 {
    let halves = clock_hz.saturating_mul(8).checked_div(baud).unwrap_or(u32::MAX);
    halves.div_ceil(2).clamp(1 << 6, 0xffff << 6)
}

impl<const BASE: usize> Uart for Pl011<BASE> {
    fn try_send(&self, byte: u8) -> bool {
        let has_room = self.get(FR) & FR_TX_FULL == 0;
        if has_room {
            self.set(DR, byte.into());
        }
        has_room
    }

    fn try_receive(&self) -> Option<Received> {
        (self.get(FR) & FR_RX_EMPTY == 0).then(|| {
            let data = self.get(DR);
            Received { byte: data as u8, overrun: data & DR_OVERRUN != 0 }
        })
    }

    fn is_idle(&self) -> bool {
        self.get(FR) & FR_BUSY == 0
    }

    // Reading and writing the FIFOs lowers these interrupts, so none needs clearing.
    fn listen(&self, for_input: bool, for_room: bool) {
        let input = if for_input { INT_RX | INT_RX_TIMEOUT } else { 0 };
        self.set(IMSC, input | if for_room { INT_TX } else { 0 });
    }
}

#[cfg(test)]
mod tests {
    use super::divisor;

    #[test]
    fn the_divisor_is_the_nearest_that_fits() {
        for clock_hz in [3_000_000, 48_000_000, 125_000_000, 133_000_000] {
            for baud in [0, 1, 300, 9600, 115_200, 921_600, u32::MAX] {
                let exact = f64::from(clock_hz) / (16.0 * f64::from(baud));
                let expected = (exact.clamp(1.0, 65535.0) * 64.0).round() as u32;
                assert_eq!(divisor(clock_hz, baud), expected, "{clock_hz} Hz, {baud} baud");
            }
        }
    }
}
