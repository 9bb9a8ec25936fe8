//! What the block-device hooks share: the size of a sector, and the ways that a disk fails.

use core::{error::Error, fmt};

/// The size in bytes of a disk's sector.
pub const SECTOR_SIZE: usize = 512;

/// Why a disk hook failed. In C a hook returns the variant's number, or 0 for success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DiskError {
    /// Nothing answered when the disk was opened.
    NoCard = 1,
    /// The card has left its socket or lost power since it was opened.
    Removed,
    /// The card refuses writes.
    WriteProtected,
    /// The card stayed busy for longer than it may.
    Timeout,
    /// A checksum showed that data was damaged on its way.
    Crc,
    /// The card does not have all of those sectors.
    OutOfRange,
    /// The card is of a kind that the driver cannot use.
    Unsupported,
    /// The program has taken the card's pins or bus for something else.
    BusTaken,
    /// Any other failure.
    Io,
}

impl DiskError {
    /// Reads a hook's return value, taking an unknown one for [`Io`](Self::Io).
    pub fn check(status: u32) -> Result<(), Self> {
        Err(match status {
            0 => return Ok(()),
            1 => Self::NoCard,
            2 => Self::Removed,
            3 => Self::WriteProtected,
            4 => Self::Timeout,
            5 => Self::Crc,
            6 => Self::OutOfRange,
            7 => Self::Unsupported,
            8 => Self::BusTaken,
            _ => Self::Io,
        })
    }

    /// The value that a hook returns for `result`.
    pub fn status(result: Result<(), Self>) -> u32 {
        result.map_or_else(|error| error as u32, |()| 0)
    }

    /// The text that `Display` prints.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NoCard => "no card is present",
            Self::Removed => "the card was removed",
            Self::WriteProtected => "the card is write-protected",
            Self::Timeout => "the card timed out",
            Self::Crc => "a transfer with the card failed its checksum",
            Self::OutOfRange => "the sector is past the end of the card",
            Self::Unsupported => "the card is of an unsupported kind",
            Self::BusTaken => "the program has taken the card's pins",
            Self::Io => "the card reported an error",
        }
    }
}

impl fmt::Display for DiskError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl Error for DiskError {}
