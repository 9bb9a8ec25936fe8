//! I2C1 (3), on GPIO 2 (SDA) and 3 (SCL), with 7-bit addresses.

use core::fmt;

use embedded_hal::i2c::{ErrorKind, ErrorType, NoAcknowledgeSource, Operation};

use crate::{
    SetupError, firmware,
    gpio::{Function, Gpio},
    registers::{Block, Registers},
    setup::even_divider,
};

const CONTROL: usize = 0x00;
const STATUS: usize = 0x04;
const LENGTH: usize = 0x08;
const ADDRESS: usize = 0x0c;
const FIFO: usize = 0x10;
const DIVIDER: usize = 0x14;
const STRETCH_LIMIT: usize = 0x1c;

const WRITE: u32 = 0;
const READ: u32 = 1;
const CLEAR_FIFO: u32 = 1 << 4;
const START: u32 = 1 << 7;
const ENABLE: u32 = 1 << 15;

const ACTIVE: u32 = 1 << 0;
const DONE: u32 = 1 << 1;
const NEEDS_READING: u32 = 1 << 3;
const HAS_ROOM: u32 = 1 << 4;
const HAS_DATA: u32 = 1 << 5;
const EMPTY: u32 = 1 << 6;
const NO_ACKNOWLEDGE: u32 = 1 << 8;
const STRETCHED: u32 = 1 << 9;

/// Fast mode, the most that the controller is specified for.
const MAX_HZ: u32 = 400_000;
/// Longer than a full FIFO at the slowest clock, and than a device may hold the clock.
const STALL_US: u32 = 100_000;

/// I2C1, not yet in use.
#[derive(Debug)]
pub struct I2cPort(pub(crate) ());

impl I2cPort {
    /// Starts it at `hz` or the nearest rate below, and at 400 kHz at most.
    pub fn open(self, gpio: &mut Gpio, hz: u32) -> Result<I2c, SetupError> {
        let hz = hz.min(MAX_HZ);
        let divider = even_divider(firmware::core_hz(), hz)?;
        // The board has pull-up resistors on both.
        for pin in gpio.pins([2, 3])? {
            pin.set_function(Function::Alt0);
        }
        let registers = Block::NEW;
        registers.set(DIVIDER, divider);
        // In clock cycles: SMBus's 35 ms.
        registers.set(STRETCH_LIMIT, hz * 35 / 1000);
        Ok(I2c { registers })
    }
}

/// An I2C bus. A transaction is any number of writes and then any number of reads.
#[derive(Debug)]
pub struct I2c<R = Block<0x80_4000>> {
    registers: R,
}

impl<R: Registers> I2c<R> {
    fn run(&self, writes: &[Operation<'_>], reads: &mut [Operation<'_>]) -> Result<(), Error> {
        let (write_len, read_len) = (total_len(writes)?, total_len(reads)?);
        let mut outgoing = writes.iter().flat_map(bytes_of).map(|&byte| u32::from(byte));
        if read_len == 0 {
            self.start(WRITE, write_len);
            self.send(outgoing)?;
        } else if let Some(last) = outgoing.next_back() {
            // A start that is ordered while a write is under way becomes a repeated start. The
            // write cannot end without its last byte, so that is held back until then.
            self.start(WRITE, write_len);
            self.send(outgoing)?;
            self.wait(|status| status & (ACTIVE | EMPTY) == ACTIVE | EMPTY)?;
            critical_section::with(|_| {
                self.registers.set(FIFO, last);
                self.start(READ, read_len);
            });
        } else {
            self.start(READ, read_len);
        }
        self.receive(reads)?;
        self.wait(|status| status & DONE != 0)
    }

    fn start(&self, direction: u32, len: u16) {
        self.registers.set(LENGTH, len.into());
        self.registers.set(CONTROL, ENABLE | START | direction);
    }

    fn send(&self, mut bytes: impl Iterator<Item = u32>) -> Result<(), Error> {
        bytes.try_for_each(|byte| {
            self.wait(|status| status & HAS_ROOM != 0)?;
            self.registers.set(FIFO, byte);
            Ok(())
        })
    }

    fn receive(&self, reads: &mut [Operation<'_>]) -> Result<(), Error> {
        // Both directions share the FIFO, so at first its data may be the write's last byte.
        let mut ready = NEEDS_READING | DONE;
        for operation in reads {
            let Operation::Read(buf) = operation else { continue };
            for slot in buf.iter_mut() {
                self.wait(|status| status & ready != 0 && status & HAS_DATA != 0)?;
                *slot = self.registers.get(FIFO) as u8;
                ready = HAS_DATA;
            }
        }
        Ok(())
    }

    fn wait(&self, ready: impl Fn(u32) -> bool) -> Result<(), Error> {
        let over = |status| status & (NO_ACKNOWLEDGE | STRETCHED) != 0 || ready(status);
        match self.registers.wait(STATUS, STALL_US, over) {
            Some(status) if status & NO_ACKNOWLEDGE != 0 => Err(Error::NoAcknowledge),
            Some(status) if status & STRETCHED == 0 => Ok(()),
            _ => Err(Error::Timeout),
        }
    }

    /// Abandons any transfer, and forgets the last one's outcome.
    fn reset(&self) {
        self.registers.set(CONTROL, CLEAR_FIFO);
        self.registers.set(STATUS, DONE | NO_ACKNOWLEDGE | STRETCHED);
    }
}

fn bytes_of<'a>(operation: &'a Operation<'_>) -> &'a [u8] {
    match operation {
        Operation::Read(buf) => buf,
        Operation::Write(bytes) => bytes,
    }
}

fn total_len(operations: &[Operation<'_>]) -> Result<u16, Error> {
    let len = operations.iter().fold(0_usize, |len, op| len.saturating_add(bytes_of(op).len()));
    len.try_into().map_err(|_| Error::TooLong)
}

impl<R> ErrorType for I2c<R> {
    type Error = Error;
}

impl<R: Registers> embedded_hal::i2c::I2c for I2c<R> {
    fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), Error> {
        let is_write = |operation: &&Operation<'_>| matches!(operation, Operation::Write(_));
        let (writes, reads) =
            operations.split_at_mut(operations.iter().take_while(is_write).count());
        if address > 0x7f {
            return Err(Error::Address);
        } else if reads.iter().any(|operation| is_write(&operation)) {
            return Err(Error::WriteAfterRead);
        } else if writes.is_empty() && reads.is_empty() {
            return Ok(());
        }
        self.reset();
        self.registers.set(ADDRESS, address.into());
        self.run(writes, reads).inspect_err(|_| self.reset())
    }
}

/// Why a transaction failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The device did not acknowledge its address or a byte.
    NoAcknowledge,
    /// The device held the clock for too long, or the controller made no progress.
    Timeout,
    /// The address has more than 7 bits.
    Address,
    /// The controller moves at most 65,535 bytes each way.
    TooLong,
    /// The controller cannot make a repeated start after a read.
    WriteAfterRead,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoAcknowledge => "the I2C device did not acknowledge",
            Self::Timeout => "the I2C bus made no progress",
            Self::Address => "an I2C address has 7 bits",
            Self::TooLong => "an I2C transaction moves at most 65535 bytes each way",
            Self::WriteAfterRead => "this I2C controller cannot write after a read without a stop",
        })
    }
}

impl core::error::Error for Error {}

impl embedded_hal::i2c::Error for Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoAcknowledge => ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown),
            _ => ErrorKind::Other,
        }
    }
}

#[cfg(test)]
mod tests;
