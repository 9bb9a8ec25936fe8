//! What the two buses have in common.

use embedded_hal::delay::DelayNs;

use crate::{Result, SECTOR_SIZE};

/// The unit of a transfer.
pub type Sector = [u8; SECTOR_SIZE];

// Commands (4.7.4, 7.3.1.3).
pub(crate) const GO_IDLE_STATE: u8 = 0;
pub(crate) const SEND_IF_COND: u8 = 8;
pub(crate) const SEND_CSD: u8 = 9;
pub(crate) const STOP_TRANSMISSION: u8 = 12;
pub(crate) const SEND_STATUS: u8 = 13;
pub(crate) const SET_BLOCKLEN: u8 = 16;
pub(crate) const SD_SEND_OP_COND: u8 = 41;
pub(crate) const APP_CMD: u8 = 55;

/// READ_SINGLE_BLOCK or READ_MULTIPLE_BLOCK.
pub(crate) fn read_command(count: usize) -> u8 {
    17 + u8::from(count > 1)
}

/// WRITE_BLOCK or WRITE_MULTIPLE_BLOCK.
pub(crate) fn write_command(count: usize) -> u8 {
    24 + u8::from(count > 1)
}

/// The fastest clock until the card has powered up (4.4).
pub(crate) const IDENTIFICATION_HZ: u32 = 400_000;
/// A card has 500 ms at most for a write (4.6.2.2), and worn ones take longer.
pub(crate) const BUSY_LIMIT_US: u32 = 1_000_000;

/// A bus, with the steps of the protocol as they are done on it. A [`Card`](crate::Card) takes the
/// first four in order. Any step gives [`Removed`](crate::DiskError::Removed) if nothing answers.
pub trait Transport: DelayNs {
    /// Brings the card from any state to idle, at 400 kHz or less.
    fn reset(&mut self) -> Result;

    /// Sends SEND_IF_COND, and returns the echo; `None` from a card of version 1.
    fn check_interface(&mut self, argument: u32) -> Result<Option<u32>>;

    /// Sends SD_SEND_OP_COND, and returns the OCR register, or 0 while that is not ready.
    fn power_up(&mut self, argument: u32) -> Result<u32>;

    /// Readies the card for transfers of sectors, and returns its CSD register.
    fn select(&mut self) -> Result<[u8; 16]>;

    /// Sets the clock to `hz` or less.
    fn set_rate(&mut self, hz: u32) -> Result;

    /// Reads 1 to 65,535 sectors with one command.
    fn read(&mut self, address: u32, sectors: &mut [Sector]) -> Result;

    /// Writes as many. The card may still be busy with them afterwards.
    fn write(&mut self, address: u32, sectors: &[Sector]) -> Result;

    /// Waits until the card is idle, and gives any error that it has met since it was last asked.
    fn status(&mut self) -> Result;
}
