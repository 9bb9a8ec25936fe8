//! What can go wrong in opening a peripheral.

use core::fmt;

/// Why a pin or a port could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// The chip has no GPIO of this number.
    NoSuchPin(u8),
    /// The program, the console or the SD card has this GPIO.
    PinInUse(u8),
    /// The port cannot run at this many bits a second.
    Rate(u32),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPin(number) => write!(f, "there is no GPIO {number}"),
            Self::PinInUse(number) => write!(f, "GPIO {number} is in use"),
            Self::Rate(hz) => write!(f, "the port cannot run at {hz} Hz"),
        }
    }
}

impl core::error::Error for SetupError {}

/// The smallest even 16-bit divider that brings `core_hz` down to `hz` or less.
pub(crate) fn even_divider(core_hz: u32, hz: u32) -> Result<u32, SetupError> {
    (hz != 0)
        .then(|| core_hz.div_ceil(hz).div_ceil(2).saturating_mul(2))
        .filter(|divider| (2..=0xfffe).contains(divider))
        .ok_or(SetupError::Rate(hz))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bus_never_runs_faster_than_asked() {
        assert_eq!(even_divider(250_000_000, 100_000), Ok(2500));
        assert_eq!(even_divider(250_000_000, 400_000), Ok(626));
        assert_eq!(even_divider(250_000_000, u32::MAX), Ok(2));
        assert_eq!(even_divider(250_000_000, 3000), Err(SetupError::Rate(3000)));
        assert_eq!(even_divider(250_000_000, 0), Err(SetupError::Rate(0)));
    }
}
