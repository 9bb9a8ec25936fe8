//! The console: the PL011 (13) on GPIO 14 and 15.

use freestd_serial::{Console, Pl011, Received, Uart};

use crate::{
    firmware,
    gpio::{CONSOLE_PINS, Function, Pin, Pull},
    interrupt::{self, Interrupt},
    registers::{PERIPHERALS, ordered},
};

const BAUD: u32 = 115_200;

// SAFETY: the PL011 is at this address, and `take` does not give it away.
pub(super) static CONSOLE: Console<Fenced, 4096, 4096> =
    Console::new(Fenced(unsafe { Pl011::new() }));

/// The PL011, with the barriers that this chip needs.
pub(super) struct Fenced(Pl011<{ PERIPHERALS + 0x20_1000 }>);

impl Uart for Fenced {
    fn try_send(&self, byte: u8) -> bool {
        ordered(|| self.0.try_send(byte))
    }

    fn try_receive(&self) -> Option<Received> {
        ordered(|| self.0.try_receive())
    }

    fn is_idle(&self) -> bool {
        ordered(|| self.0.is_idle())
    }

    fn listen(&self, for_input: bool, for_room: bool) {
        ordered(|| self.0.listen(for_input, for_room));
    }
}

pub(super) fn start() {
    // On a Zero W the firmware connects this UART to the Bluetooth chip.
    for pin in [Pin(32), Pin(33)] {
        if pin.has_function(Function::Alt3) {
            pin.set_function(Function::Input);
        }
    }
    let [transmit, receive] = CONSOLE_PINS;
    // An unconnected input would read as noise.
    receive.set_pull(Pull::Up);
    receive.set_function(Function::Alt0);
    transmit.set_function(Function::Alt0);
    ordered(|| CONSOLE.uart().0.configure(firmware::uart_hz(), BAUD));
    CONSOLE.poll();
    interrupt::enable(Interrupt::CONSOLE.bit());
}

/// How often the console has lost input because the program did not read in time.
pub fn console_overruns() -> u32 {
    CONSOLE.overruns()
}

/// Whether the console leaves line ends alone on hardware too, for binary data.
pub fn set_console_raw(raw: bool) {
    CONSOLE.set_raw(raw);
}
