//! Moving about in a stream.

use crate::Result;

/// Where a seek counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    /// The first byte.
    Start(u64),
    /// The place after the last byte.
    End(i64),
    /// The present position.
    Current(i64),
}

impl SeekFrom {
    /// The position that this means in a stream of `len` bytes, unless it overflows.
    pub(crate) fn resolve(self, position: u64, len: u64) -> Option<u64> {
        match self {
            Self::Start(offset) => Some(offset),
            Self::End(offset) => len.checked_add_signed(offset),
            Self::Current(offset) => position.checked_add_signed(offset),
        }
    }
}

/// A stream that has a position.
pub trait Seek {
    /// Moves to `pos`, and returns that as a distance from the start.
    fn seek(&mut self, pos: SeekFrom) -> Result<u64>;

    /// Moves to the start.
    fn rewind(&mut self) -> Result<()> {
        self.seek(SeekFrom::Start(0)).map(drop)
    }

    /// The distance from the start.
    fn stream_position(&mut self) -> Result<u64> {
        self.seek(SeekFrom::Current(0))
    }

    /// Moves by `offset`, which can be cheaper than a seek that must report the position.
    fn seek_relative(&mut self, offset: i64) -> Result<()> {
        self.seek(SeekFrom::Current(offset)).map(drop)
    }
}
