//! SPI0 (10), on GPIO 9 (MISO), 10 (MOSI) and 11 (SCLK). Any output pin serves as a chip select.

use core::{cell::Cell, fmt};

use embedded_hal::spi::{ErrorKind, ErrorType, Mode, Phase, Polarity, SpiBus};

use crate::{
    SetupError, firmware,
    gpio::{Function, Gpio},
    registers::{Block, Registers},
    setup::even_divider,
};

const CONTROL: usize = 0x00;
const FIFO: usize = 0x04;
const DIVIDER: usize = 0x08;

const SECOND_EDGE: u32 = 1 << 2;
const IDLE_HIGH: u32 = 1 << 3;
const CLEAR_FIFOS: u32 = 0b11 << 4;
const ACTIVE: u32 = 1 << 7;
const DONE: u32 = 1 << 16;
const HAS_INPUT: u32 = 1 << 17;

/// With no more than this on their way, neither FIFO can fill.
const IN_FLIGHT: usize = 16;
/// Several bytes' time at the slowest clock.
const STALL_US: u32 = 20_000;

/// SPI0, not yet in use.
#[derive(Debug)]
pub struct SpiPort(pub(crate) ());

impl SpiPort {
    /// Starts it at `hz` or the nearest rate below.
    pub fn open(self, gpio: &mut Gpio, hz: u32, mode: Mode) -> Result<Spi, SetupError> {
        let mut spi = Spi { registers: Block::NEW, mode: 0 };
        spi.configure(hz, mode)?;
        for pin in gpio.pins([9, 10, 11])? {
            pin.set_function(Function::Alt0);
        }
        Ok(spi)
    }
}

/// An SPI bus. Each call returns with the bus idle.
#[derive(Debug)]
pub struct Spi<R = Block<0x20_4000>> {
    registers: R,
    mode: u32,
}

impl Spi {
    /// Changes the rate, to `hz` or the nearest below, and the mode.
    pub fn configure(&mut self, hz: u32, mode: Mode) -> Result<(), SetupError> {
        self.apply(even_divider(firmware::core_hz(), hz)?, mode);
        Ok(())
    }
}

impl<R: Registers> Spi<R> {
    fn apply(&mut self, divider: u32, mode: Mode) {
        let polarity = if mode.polarity == Polarity::IdleHigh { IDLE_HIGH } else { 0 };
        let phase = if mode.phase == Phase::CaptureOnSecondTransition { SECOND_EDGE } else { 0 };
        self.mode = polarity | phase;
        self.registers.set(DIVIDER, divider);
        self.registers.set(CONTROL, self.mode | CLEAR_FIFOS);
    }

    /// Sends `len` bytes, zeros once `outgoing` ends, and stores as many as `incoming` has room for.
    fn exchange(
        &mut self,
        len: usize,
        mut outgoing: impl Iterator<Item = u8>,
        incoming: &[Cell<u8>],
    ) -> Result<(), Timeout> {
        let registers = &self.registers;
        let wait = |bit| registers.wait(CONTROL, STALL_US, |status| status & bit != 0);
        let mut send = || registers.set(FIFO, outgoing.next().unwrap_or(0).into());

        registers.set(CONTROL, self.mode | CLEAR_FIFOS | ACTIVE);
        (0..len.min(IN_FLIGHT)).for_each(|_| send());
        let received = (0..len).try_for_each(|index| {
            wait(HAS_INPUT)?;
            let byte = registers.get(FIFO) as u8;
            if let Some(slot) = incoming.get(index) {
                slot.set(byte);
            }
            if len - index > IN_FLIGHT {
                send();
            }
            Some(())
        });
        let finished = received.is_some() && (len == 0 || wait(DONE).is_some());
        registers.set(CONTROL, self.mode);
        if finished { Ok(()) } else { Err(Timeout) }
    }
}

fn cells(bytes: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(bytes).as_slice_of_cells()
}

/// The controller made no progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeout;

impl fmt::Display for Timeout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the SPI controller made no progress")
    }
}

impl core::error::Error for Timeout {}

impl embedded_hal::spi::Error for Timeout {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Other
    }
}

impl<R> ErrorType for Spi<R> {
    type Error = Timeout;
}

impl<R: Registers> SpiBus for Spi<R> {
    fn read(&mut self, read: &mut [u8]) -> Result<(), Timeout> {
        self.transfer(read, &[])
    }

    fn write(&mut self, write: &[u8]) -> Result<(), Timeout> {
        self.transfer(&mut [], write)
    }

    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Timeout> {
        self.exchange(read.len().max(write.len()), write.iter().copied(), cells(read))
    }

    fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), Timeout> {
        let bytes = cells(bytes);
        self.exchange(bytes.len(), bytes.iter().map(Cell::get), bytes)
    }

    fn flush(&mut self) -> Result<(), Timeout> {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
