//! The SD bus itself (4), on a chip's host controller.

use embedded_hal::delay::DelayNs;

use crate::{DiskError, Result, SECTOR_SIZE, Sector, Transport, protocol::*};

const ALL_SEND_CID: u8 = 2;
const SEND_RELATIVE_ADDR: u8 = 3;
const SET_BUS_WIDTH: u8 = 6;
const SELECT_CARD: u8 = 7;
const FOUR_BITS: u32 = 0b10;
/// 3.2 to 3.4 V in the OCR register (5.1).
const VOLTAGES: u32 = 0b11 << 20;

// The card's status (4.10.1).
const PROTECTION_VIOLATED: u32 = 1 << 26;
/// Those of the address, the block length, the lock, the error correction and the card itself.
/// The caller has checked the range, so only reading ahead can leave it, which is no error (4.3.3).
const ERRORS: u32 = 0b11 << 29 | 1 << 25 | 0b111 << 19;
const SENDING: u32 = 5;
const RECEIVING: u32 = 6;
const TRANSFER: u32 = 4;
const PAUSE_US: u32 = 50;

/// The form of a command's response (4.9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// There is none.
    None,
    /// R1, R6 or R7: 48 bits.
    Short,
    /// R1b: the same, after which the card may be busy.
    Busy,
    /// R3: 48 bits with neither the command's index nor a checksum.
    Unchecked,
    /// R2: 136 bits.
    Long,
}

/// A chip's SD host controller. Each call ends in bounded time, and after an error the controller
/// is ready for a command. Any gives [`Removed`](DiskError::Removed) if the card does not answer.
pub trait Controller: DelayNs {
    /// Resets it from any state, to a bus of one bit with the clock stopped.
    fn reset(&mut self) -> Result;

    /// Runs the clock at `hz` or less.
    fn set_rate(&mut self, hz: u32) -> Result;

    /// Uses all four data lines.
    fn widen(&mut self);

    /// Sends a command, once the card is not busy. Returns the 32 bits of a short response, or the
    /// 128 of a long one, whose last 8 may be anything.
    fn command(&mut self, index: u8, argument: u32, response: Response) -> Result<u128>;

    /// Sends a command that reads `sectors`, and STOP_TRANSMISSION after more than one. Before it
    /// waits for data, it gives `check` the response.
    fn read(
        &mut self,
        index: u8,
        address: u32,
        sectors: &mut [Sector],
        check: fn(u32) -> Result,
    ) -> Result;

    /// The same for a command that writes. `check` also gets the response to the stop.
    fn write(
        &mut self,
        index: u8,
        address: u32,
        sectors: &[Sector],
        check: fn(u32) -> Result,
    ) -> Result;
}

/// A card on a [`Controller`], with four data lines.
#[derive(Debug)]
pub struct Native<C> {
    controller: C,
    /// The card's relative address, in the place that it has in an argument.
    card: u32,
}

impl<C: Controller> Native<C> {
    /// The pins must be set up, with pull-ups on all but the clock.
    pub const fn new(controller: C) -> Self {
        Self { controller, card: 0 }
    }

    fn ask(&mut self, index: u8, argument: u32, response: Response) -> Result<u32> {
        self.controller.command(index, argument, response).map(|bits| bits as u32)
    }

    fn ask_app(&mut self, index: u8, argument: u32, response: Response) -> Result<u32> {
        self.ask(APP_CMD, self.card, Response::Short)?;
        self.ask(index, argument, response)
    }
}

fn check(status: u32) -> Result {
    match status {
        _ if status & PROTECTION_VIOLATED != 0 => Err(DiskError::WriteProtected),
        _ if status & ERRORS != 0 => Err(DiskError::Io),
        _ => Ok(()),
    }
}

impl<C: DelayNs> DelayNs for Native<C> {
    fn delay_ns(&mut self, ns: u32) {
        self.controller.delay_ns(ns);
    }
}

impl<C: Controller> Transport for Native<C> {
    fn reset(&mut self) -> Result {
        self.card = 0;
        self.controller.reset()?;
        self.controller.set_rate(IDENTIFICATION_HZ)?;
        // The first pause gives the 74 clocks (6.4.1). A card that had its clock taken away in the
        // middle of a command loses the first reset.
        for _ in 0..2 {
            self.delay_us(1000);
            self.ask(GO_IDLE_STATE, 0, Response::None)?;
        }
        self.delay_us(1000);
        Ok(())
    }

    fn check_interface(&mut self, argument: u32) -> Result<Option<u32>> {
        match self.ask(SEND_IF_COND, argument, Response::Short) {
            Err(DiskError::Removed) => Ok(None),
            result => result.map(Some),
        }
    }

    fn power_up(&mut self, argument: u32) -> Result<u32> {
        self.ask_app(SD_SEND_OP_COND, argument | VOLTAGES, Response::Unchecked)
    }

    fn select(&mut self) -> Result<[u8; 16]> {
        self.ask(ALL_SEND_CID, 0, Response::Long)?;
        self.card = self.ask(SEND_RELATIVE_ADDR, 0, Response::Short)? & 0xffff_0000;
        let csd = self.controller.command(SEND_CSD, self.card, Response::Long)?;
        check(self.ask(SELECT_CARD, self.card, Response::Busy)?)?;
        check(self.ask(SET_BLOCKLEN, SECTOR_SIZE as u32, Response::Short)?)?;
        check(self.ask_app(SET_BUS_WIDTH, FOUR_BITS, Response::Short)?)?;
        self.controller.widen();
        Ok(csd.to_be_bytes())
    }

    fn set_rate(&mut self, hz: u32) -> Result {
        self.controller.set_rate(hz)
    }

    fn read(&mut self, address: u32, sectors: &mut [Sector]) -> Result {
        self.controller.read(read_command(sectors.len()), address, sectors, check)
    }

    fn write(&mut self, address: u32, sectors: &[Sector]) -> Result {
        self.controller.write(write_command(sectors.len()), address, sectors, check)
    }

    fn status(&mut self) -> Result {
        // Asking clears the errors, so they are gathered.
        let mut all = 0;
        for _ in 0..BUSY_LIMIT_US / PAUSE_US {
            let status = self.ask(SEND_STATUS, self.card, Response::Short)?;
            all |= status;
            match status >> 9 & 0xf {
                TRANSFER => return check(all),
                // A transfer failed half-way.
                SENDING | RECEIVING => all |= self.ask(STOP_TRANSMISSION, 0, Response::Busy)?,
                _ => {}
            }
            self.delay_us(PAUSE_US);
        }
        Err(DiskError::Timeout)
    }
}
