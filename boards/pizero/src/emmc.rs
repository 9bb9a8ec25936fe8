//! The SD host controller (5), polled. It stops the card's clock while its buffer waits for the
//! CPU, so a transfer may be preempted for any time.

use embedded_hal::delay::DelayNs;
use freestd_sd::{Controller, DiskError, Response, SECTOR_SIZE, Sector};

use crate::registers::Registers;

const BLOCKS: usize = 0x04;
const ARGUMENT: usize = 0x08;
const COMMAND: usize = 0x0c;
const RESPONSE: usize = 0x10;
const STOP_RESPONSE: usize = 0x1c;
const DATA: usize = 0x20;
const STATUS: usize = 0x24;
const CONTROL0: usize = 0x28;
const CONTROL1: usize = 0x2c;
const EVENTS: usize = 0x30;
const RECORDED_EVENTS: usize = 0x34;
const INTERRUPTING_EVENTS: usize = 0x38;
const CONTROL2: usize = 0x3c;

// COMMAND
const COUNT_BLOCKS_AND_STOP: u32 = 1 << 1 | 1 << 2 | 1 << 5;
const FROM_CARD: u32 = 1 << 4;
const LONG_RESPONSE: u32 = 1 << 16;
const SHORT_RESPONSE: u32 = 2 << 16;
const BUSY_RESPONSE: u32 = 3 << 16;
const CHECK_CRC: u32 = 1 << 19;
const CHECK_INDEX: u32 = 1 << 20;
const HAS_DATA: u32 = 1 << 21;
// STATUS
const LINES_IN_USE: u32 = 0b11;
// CONTROL0
const FOUR_BITS: u32 = 1 << 1;
/// The SD Host Controller standard's bits for a bus at 3.3 V, which the datasheet leaves out.
const BUS_POWER: u32 = 0xf << 8;
// CONTROL1
const INTERNAL_CLOCK: u32 = 1 << 0;
const CLOCK_STABLE: u32 = 1 << 1;
const CARD_CLOCK: u32 = 1 << 2;
const LONGEST_DATA_TIMEOUT: u32 = 0xe << 16;
const RESET_ALL: u32 = 1 << 24;
const RESET_COMMAND: u32 = 1 << 25;
const RESET_DATA: u32 = 1 << 26;
// EVENTS
const COMMAND_DONE: u32 = 1 << 0;
const DATA_DONE: u32 = 1 << 1;
const WRITE_READY: u32 = 1 << 4;
const READ_READY: u32 = 1 << 5;
const COMMAND_TIMEOUT: u32 = 1 << 16;
const DATA_TIMEOUT: u32 = 1 << 20;
const ERRORS: u32 = 0x017f << 16;

const MAX_DIVIDER: u32 = 0x3ff;
const CONTROLLER_LIMIT_US: u32 = 100_000;
/// Twice the time that a card has for a write.
const CARD_LIMIT_US: u32 = 1_000_000;

type Result<T = ()> = core::result::Result<T, DiskError>;

pub(crate) struct Emmc<R> {
    registers: R,
    base_hz: u32,
    /// The controller can lose a write that comes within two of the card's clocks of the last.
    settle_ns: u32,
}

/// Two clocks at 100 kHz, which is slower than any firmware leaves a card.
const SLOWEST_SETTLE_NS: u32 = 20_000;

impl<R: Registers> Emmc<R> {
    pub(crate) const fn new(registers: R, base_hz: u32) -> Self {
        Self { registers, base_hz, settle_ns: SLOWEST_SETTLE_NS }
    }

    fn set(&mut self, register: usize, value: u32) {
        self.registers.set(register, value);
        self.delay_ns(self.settle_ns);
    }

    fn wait_until_clear(&self, register: usize, bits: u32, limit_us: u32) -> Result {
        let clear = self.registers.wait(register, limit_us, |value| value & bits == 0);
        clear.map(drop).ok_or(DiskError::Timeout)
    }

    /// Waits for `event`, and clears it.
    fn await_event(&mut self, event: u32, limit_us: u32) -> Result {
        let events = self.registers.wait(EVENTS, limit_us, |events| events & (event | ERRORS) != 0);
        let events = events.ok_or(DiskError::Timeout)?;
        match events & ERRORS {
            0 => {}
            // The standard lets the end of a transfer outrank its timeout.
            DATA_TIMEOUT if events & event == DATA_DONE => {}
            DATA_TIMEOUT => return Err(DiskError::Timeout),
            COMMAND_TIMEOUT => return Err(DiskError::Removed),
            _ => return Err(DiskError::Crc),
        }
        self.set(EVENTS, event);
        Ok(())
    }

    /// Runs `exchange` on idle lines, and makes them idle again if it fails.
    fn on_lines<T>(&mut self, exchange: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let idle = self.wait_until_clear(STATUS, LINES_IN_USE, CARD_LIMIT_US);
        let result = idle.and_then(|()| exchange(self));
        if result.is_err() {
            for circuit in [RESET_COMMAND, RESET_DATA] {
                self.set(CONTROL1, self.registers.get(CONTROL1) | circuit);
                self.wait_until_clear(CONTROL1, circuit, CONTROLLER_LIMIT_US)?;
            }
        }
        result
    }

    /// Returns the first word of the response.
    fn issue(&mut self, index: u8, argument: u32, flags: u32) -> Result<u32> {
        self.set(EVENTS, u32::MAX);
        self.set(ARGUMENT, argument);
        self.set(COMMAND, u32::from(index) << 24 | flags);
        match self.await_event(COMMAND_DONE, CONTROLLER_LIMIT_US) {
            // The controller stops its clock when a card leaves, and then sends nothing.
            Err(DiskError::Timeout) => Err(DiskError::Removed),
            result => result.map(|()| self.registers.get(RESPONSE)),
        }
    }

    fn start_transfer(&mut self, index: u8, address: u32, count: usize, flags: u32) -> Result<u32> {
        self.set(BLOCKS, (count as u32) << 16 | SECTOR_SIZE as u32);
        let many = if count > 1 { COUNT_BLOCKS_AND_STOP } else { 0 };
        self.issue(index, address, response_flags(Response::Short) | HAS_DATA | many | flags)
    }
}

fn response_flags(response: Response) -> u32 {
    match response {
        Response::None => 0,
        Response::Short => SHORT_RESPONSE | CHECK_CRC | CHECK_INDEX,
        Response::Busy => BUSY_RESPONSE | CHECK_CRC | CHECK_INDEX,
        Response::Unchecked => SHORT_RESPONSE,
        Response::Long => LONG_RESPONSE | CHECK_CRC,
    }
}

impl<R: Registers> DelayNs for Emmc<R> {
    fn delay_ns(&mut self, ns: u32) {
        let start = self.registers.micros();
        crate::timer::spin(ns.div_ceil(1000), || self.registers.micros().wrapping_sub(start));
    }
}

impl<R: Registers> Controller for Emmc<R> {
    fn reset(&mut self) -> Result {
        self.settle_ns = SLOWEST_SETTLE_NS;
        self.set(CONTROL1, RESET_ALL);
        self.wait_until_clear(CONTROL1, RESET_ALL, CONTROLLER_LIMIT_US)?;
        self.set(CONTROL0, BUS_POWER);
        self.set(CONTROL2, 0);
        self.set(INTERRUPTING_EVENTS, 0);
        self.set(RECORDED_EVENTS, COMMAND_DONE | DATA_DONE | WRITE_READY | READ_READY | ERRORS);
        Ok(())
    }

    fn set_rate(&mut self, hz: u32) -> Result {
        self.wait_until_clear(STATUS, LINES_IN_USE, CARD_LIMIT_US)?;
        // The card's clock is the base over twice this.
        let divider = self.base_hz.div_ceil(2 * hz).min(MAX_DIVIDER);
        let setting =
            LONGEST_DATA_TIMEOUT | (divider & 0xff) << 8 | divider >> 8 << 6 | INTERNAL_CLOCK;
        self.settle_ns = SLOWEST_SETTLE_NS;
        self.set(CONTROL1, self.registers.get(CONTROL1) & !CARD_CLOCK);
        self.set(CONTROL1, setting);
        let stable = |control| control & CLOCK_STABLE != 0;
        self.registers.wait(CONTROL1, CONTROLLER_LIMIT_US, stable).ok_or(DiskError::Timeout)?;
        self.set(CONTROL1, setting | CARD_CLOCK);
        self.settle_ns = 2_000_000_000u32.div_ceil(self.base_hz.div_ceil(2 * divider));
        Ok(())
    }

    fn widen(&mut self) {
        self.set(CONTROL0, BUS_POWER | FOUR_BITS);
    }

    fn command(&mut self, index: u8, argument: u32, response: Response) -> Result<u128> {
        let first = self.on_lines(|emmc| emmc.issue(index, argument, response_flags(response)))?;
        if response != Response::Long {
            return Ok(first.into());
        }
        // The controller drops the checksum's byte.
        let word = |at: usize| u128::from(self.registers.get(RESPONSE + 4 * at)) << (32 * at + 8);
        Ok((0..4).map(word).sum())
    }

    fn read(
        &mut self,
        index: u8,
        address: u32,
        sectors: &mut [Sector],
        check: fn(u32) -> Result,
    ) -> Result {
        self.on_lines(|emmc| {
            check(emmc.start_transfer(index, address, sectors.len(), FROM_CARD)?)?;
            for sector in sectors {
                emmc.await_event(READ_READY, CARD_LIMIT_US)?;
                for word in sector.as_chunks_mut().0 {
                    *word = emmc.registers.get(DATA).to_le_bytes();
                }
            }
            emmc.await_event(DATA_DONE, CARD_LIMIT_US)
        })
    }

    fn write(
        &mut self,
        index: u8,
        address: u32,
        sectors: &[Sector],
        check: fn(u32) -> Result,
    ) -> Result {
        self.on_lines(|emmc| {
            check(emmc.start_transfer(index, address, sectors.len(), 0)?)?;
            for sector in sectors {
                emmc.await_event(WRITE_READY, CARD_LIMIT_US)?;
                // This register alone takes writes at any pace.
                for &word in sector.as_chunks().0 {
                    emmc.registers.set(DATA, u32::from_le_bytes(word));
                }
            }
            emmc.await_event(DATA_DONE, CARD_LIMIT_US)?;
            // The card tells of an error once, and the stop is its first chance.
            if sectors.len() > 1 { check(emmc.registers.get(STOP_RESPONSE)) } else { Ok(()) }
        })
    }
}

#[cfg(test)]
mod tests;
