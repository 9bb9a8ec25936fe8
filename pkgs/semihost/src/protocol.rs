//! What the program and the runner agree on. The [crate doc](crate) describes the exchange.

use core::ffi::CStr;

/// Takes `[name, mode, name length]`; returns a handle that is not 0, or -1.
pub const SYS_OPEN: usize = 0x01;
/// Takes `[handle, address, length]`; returns how many bytes it did *not* write.
pub const SYS_WRITE: usize = 0x05;
/// Takes `[handle, address, length]`; returns how many bytes it did *not* read.
pub const SYS_READ: usize = 0x06;
/// Takes nothing; returns the seconds since the Unix epoch.
pub const SYS_TIME: usize = 0x11;
/// Takes a reason, in place of a block's address on 32-bit CPUs. Other crates' firmware exits so.
pub const SYS_EXIT: usize = 0x18;
/// Takes `[reason, status]`.
pub const SYS_EXIT_EXTENDED: usize = 0x20;

/// `SYS_OPEN`'s number for "rb".
pub const MODE_READ: usize = 1;
/// `SYS_OPEN`'s number for "wb".
pub const MODE_WRITE: usize = 5;
/// The reason `ADP_Stopped_ApplicationExit`.
pub const APPLICATION_EXIT: usize = 0x2_0026;

/// The file that carries replies. The digit is the protocol's version.
pub const REPLIES: &CStr = c"freestd1.in";
/// The file that carries requests.
pub const REQUESTS: &CStr = c"freestd1.out";
/// The file that gives entropy.
pub const RANDOM: &CStr = c"/dev/urandom";

/// The reply to [`Request::Input`] when all input has been sent.
pub const END_OF_INPUT: u32 = u32::MAX;

/// What a program asks of its runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Write the bytes that follow to standard error.
    Error {
        /// How many bytes follow.
        len: u32,
    },
    /// Tell the arguments: the program's name first, each ended by a NUL.
    Args {
        /// The size of the program's buffer.
        room: u32,
    },
    /// Send standard input to the UART.
    Input {
        /// The most bytes to send.
        room: u16,
        /// How long to wait for the first, in real time.
        patience_ms: u16,
    },
    /// Have the terminal, if there is one, pass each key on unechoed.
    RawKeys {
        /// Whether to start or to stop.
        raw: bool,
    },
    /// Use the disk's image. The Pico's runner only tells its size.
    Disk(DiskRequest),
}

/// What a program asks of the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskRequest {
    /// Tell its size.
    Open,
    /// Send sectors.
    Read {
        /// The first.
        sector: u32,
        /// How many.
        count: u8,
    },
    /// Store the sectors that follow.
    Write {
        /// The first.
        sector: u32,
        /// How many.
        count: u8,
    },
}

impl Request {
    /// The size of an encoded request: a kind and a value, each a little-endian `u32`. The
    /// kind's second byte is a count of sectors.
    pub const SIZE: usize = 8;

    /// The request as it travels.
    #[inline(always)]
    pub fn encode(self) -> [u8; Self::SIZE] {
        let (kind, value) = match self {
            Self::Error { len } => (1, len),
            Self::Args { room } => (2, room),
            Self::Input { room, patience_ms } => {
                (3, u32::from(patience_ms) << 16 | u32::from(room))
            }
            Self::RawKeys { raw } => (7, raw.into()),
            Self::Disk(DiskRequest::Open) => (4, 0),
            Self::Disk(DiskRequest::Read { sector, count }) => (5 | u64::from(count) << 8, sector),
            Self::Disk(DiskRequest::Write { sector, count }) => (6 | u64::from(count) << 8, sector),
        };
        (u64::from(value) << 32 | kind).to_le_bytes()
    }

    /// The request that `bytes` encode, if any.
    pub fn decode(bytes: [u8; Self::SIZE]) -> Option<Self> {
        let both = u64::from_le_bytes(bytes);
        let value = (both >> 32) as u32;
        match both as u32 {
            1 => Some(Self::Error { len: value }),
            2 => Some(Self::Args { room: value }),
            3 => Some(Self::Input { room: value as u16, patience_ms: (value >> 16) as u16 }),
            7 if value <= 1 => Some(Self::RawKeys { raw: value == 1 }),
            4 if value == 0 => Some(Self::Disk(DiskRequest::Open)),
            _ => match bytes {
                [5, count, 0, 0, ..] => {
                    Some(Self::Disk(DiskRequest::Read { sector: value, count }))
                }
                [6, count, 0, 0, ..] => {
                    Some(Self::Disk(DiskRequest::Write { sector: value, count }))
                }
                _ => None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_encoding_is_the_documented_one() {
        let request = Request::Input { room: 0x0102, patience_ms: 0x0304 };
        assert_eq!(request.encode(), [3, 0, 0, 0, 2, 1, 4, 3]);
    }

    #[test]
    fn decoding_inverts_encoding_and_refuses_the_rest() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let kind = rng.u32(..9) | rng.u32(..) >> rng.u32(..32) << 8;
            let value = if rng.bool() { rng.u32(..3) } else { rng.u32(..) };
            let bytes = (u64::from(value) << 32 | u64::from(kind)).to_le_bytes();
            let known = matches!((kind, value), (1..=3, _) | (4, 0) | (7, 0..=1))
                || matches!(bytes, [5 | 6, _, 0, 0, ..]);
            let expected = known.then_some(bytes);
            assert_eq!(Request::decode(bytes).map(Request::encode), expected);
        }
    }
}
