//! UART1, the mini UART (2.2).

use core::fmt;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write, WriteReady};

use crate::{
    SetupError, firmware,
    gpio::{CONSOLE_PINS, Function, Gpio, Pull},
    registers::{Block, Registers},
};

const AUX: Block<0x21_5000> = Block::NEW;
const ENABLES: usize = 0x04;
const IO: usize = 0x40;
const INTERRUPTS: usize = 0x44;
const FIFOS: usize = 0x48;
const LINE_CONTROL: usize = 0x4c;
const LINE_STATUS: usize = 0x54;
const CONTROL: usize = 0x60;
const STATUS: usize = 0x64;
const BAUD: usize = 0x68;

// The errata correct the datasheet on these two: 8 bits take both bits, and receive is bit 0.
const EIGHT_BITS: u32 = 0b11;
const INTERRUPT_ON_INPUT: u32 = 0b101;
const CLEAR_FIFOS: u32 = 0b110;
const RECEIVE_AND_TRANSMIT: u32 = 0b11;
const LINE_OVERRUN: u32 = 1 << 1;
const HAS_INPUT: u32 = 1 << 0;
const HAS_ROOM: u32 = 1 << 1;
const TRANSMITTER_DONE: u32 = 1 << 9;

/// Where the UART comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UartPins {
    /// GPIO 14 and 15, the only UART pins on the header. This disconnects the console from them.
    Header,
    /// GPIO 32 and 33, which on a Zero W lead to the Bluetooth chip.
    Bluetooth,
}

/// The mini UART, not yet in use.
#[derive(Debug)]
pub struct UartPort(pub(crate) ());

impl UartPort {
    /// Starts it with 8 data bits, no parity and one stop bit, within 3% of `baud`.
    pub fn open(self, gpio: &mut Gpio, pins: UartPins, baud: u32) -> Result<Uart, SetupError> {
        let divider = divider(firmware::core_hz(), baud).ok_or(SetupError::Rate(baud))?;
        let [transmit, receive] = match pins {
            UartPins::Header => {
                freestd_hooks::flush();
                CONSOLE_PINS
            }
            UartPins::Bluetooth => gpio.pins([32, 33])?,
        };
        // The pins come first: an enabled UART takes an unconnected input for a stream of zeros.
        receive.set_pull(Pull::Up);
        receive.set_function(Function::Alt5);
        transmit.set_function(Function::Alt5);
        AUX.set(ENABLES, AUX.get(ENABLES) | 1);
        AUX.set(CONTROL, 0);
        AUX.set(LINE_CONTROL, EIGHT_BITS);
        AUX.set(INTERRUPTS, 0);
        AUX.set(FIFOS, CLEAR_FIFOS);
        AUX.set(BAUD, divider - 1);
        AUX.set(CONTROL, RECEIVE_AND_TRANSMIT);
        Ok(Uart(()))
    }
}

fn divider(core_hz: u32, baud: u32) -> Option<u32> {
    let divider = (core_hz / 4).checked_div(baud)?.div_ceil(2);
    let actual = (core_hz / 8).checked_div(divider)?;
    (divider <= 1 << 16 && actual.abs_diff(baud) <= baud / 33).then_some(divider)
}

/// The mini UART. It holds eight bytes each way.
#[derive(Debug)]
pub struct Uart(());

impl Uart {
    /// Whether to raise [`Interrupt::UART`](crate::interrupt::Interrupt::UART) while input waits.
    pub fn listen(&mut self, for_input: bool) {
        AUX.set(INTERRUPTS, if for_input { INTERRUPT_ON_INPUT } else { 0 });
    }
}

fn status(bit: u32) -> bool {
    AUX.get(STATUS) & bit != 0
}

/// Input was lost because it was not read in time. What the UART holds can still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun;

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the UART lost input that was not read in time")
    }
}

impl core::error::Error for Overrun {}

impl embedded_io::Error for Overrun {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Other
    }
}

impl ErrorType for Uart {
    type Error = Overrun;
}

impl Read for Uart {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize, Overrun> {
        // Reading this register clears the flag.
        if AUX.get(LINE_STATUS) & LINE_OVERRUN != 0 {
            return Err(Overrun);
        }
        while !buf.is_empty() && !status(HAS_INPUT) {}
        let mut count = 0;
        for slot in buf.iter_mut().take_while(|_| status(HAS_INPUT)) {
            *slot = AUX.get(IO) as u8;
            count += 1;
        }
        Ok(count)
    }
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, Overrun> {
        Ok(status(HAS_INPUT))
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        while !bytes.is_empty() && !status(HAS_ROOM) {}
        let mut count = 0;
        for &byte in bytes.iter().take_while(|_| status(HAS_ROOM)) {
            AUX.set(IO, byte.into());
            count += 1;
        }
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), Overrun> {
        while !status(TRANSMITTER_DONE) {}
        Ok(())
    }
}

impl WriteReady for Uart {
    fn write_ready(&mut self) -> Result<bool, Overrun> {
        Ok(status(HAS_ROOM))
    }
}

#[cfg(test)]
mod tests {
    use super::divider;

    #[test]
    fn a_rate_is_near_enough_or_refused() {
        assert_eq!(divider(250_000_000, 115_200), Some(271));
        assert_eq!(divider(400_000_000, 921_600), Some(54));
        for baud in [0, 300, 20_000_000, u32::MAX] {
            assert_eq!(divider(250_000_000, baud), None, "{baud} baud");
        }
    }
}
