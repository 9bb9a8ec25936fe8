//! The disk hooks, on the card that the board booted from.

use freestd_sd::{Native, Socket};

use crate::{
    emmc::Emmc,
    firmware,
    gpio::{Function, Pin, Pull},
    registers::Block,
};

const CLOCK_PIN: u8 = 48;
/// The clock, the command line and four data lines.
const CARD_PINS: core::ops::Range<u8> = CLOCK_PIN..54;
/// Where a Zero W's firmware connects the same controller to its radio.
const RADIO_PINS: core::ops::Range<u8> = 34..40;

type Transport = Native<Emmc<Block<0x30_0000>>>;

static SOCKET: Socket<Transport> = Socket::new();

freestd_hooks::board! {
    disk_open: || SOCKET.open(connect).and_then(|_| SOCKET.truncate(freestd_semihost::disk::limit())),
    disk_read: |sector, buf| SOCKET.read(sector, buf),
    disk_write: |sector, bytes| SOCKET.write(sector, bytes),
}

/// The firmware may have left the card on the chip's other controller, SDHOST.
fn connect() -> Transport {
    let radio = RADIO_PINS.map(Pin).filter(|pin| pin.has_function(Function::Alt3));
    for pin in radio.chain(CARD_PINS.map(Pin)) {
        pin.set_function(Function::Input);
    }
    for pin in CARD_PINS.map(Pin) {
        pin.set_pull(if pin.0 == CLOCK_PIN { Pull::None } else { Pull::Up });
        pin.set_function(Function::Alt3);
    }
    Native::new(Emmc::new(Block::NEW, firmware::emmc_hz()))
}
