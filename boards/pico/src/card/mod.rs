//! The SD card of `std::fs`, which by default is on SPI1:
//!
//! | the card's | GPIO |
//! |---|---|
//! | clock | 10 |
//! | input (MOSI) | 11 |
//! | output (MISO) | 12 |
//! | chip select | 13 |
//!
//! Nothing drives them until the program first uses a file. Until then it can have them for itself
//! from [`Reserved::release`], and put the card elsewhere with [`connect`].

mod bus;

use core::cell::Cell;

use critical_section::Mutex;
use freestd_sd::{DiskError, Socket};
use rp2040_hal::{
    gpio::{AnyPin, FunctionNull, Pin, PullDown, bank0},
    pac,
    spi::{SpiDevice, ValidPinIdRx, ValidPinIdSck, ValidPinIdTx},
};

use crate::clocks;

/// The numbers of an SPI controller and of its pins.
#[derive(Clone, Copy)]
struct Wiring {
    spi: u8,
    clock: u8,
    mosi: u8,
    miso: u8,
    chip_select: u8,
}

const DEFAULT: Wiring = Wiring { spi: 1, clock: 10, mosi: 11, miso: 12, chip_select: 13 };

#[derive(Clone, Copy)]
enum State {
    Default,
    Released,
    Connected(Wiring),
    InUse(Wiring),
}

static STATE: Mutex<Cell<State>> = Mutex::new(Cell::new(State::Default));
static SOCKET: Socket<bus::Transport> = Socket::new();

freestd_hooks::board! {
    disk_open: || {
        let wiring = claim().ok_or(DiskError::BusTaken)?;
        // SAFETY: `claim` has shown that the program does not have them, and never will.
        SOCKET.open(|| unsafe { bus::connect(wiring) })?;
        SOCKET.truncate(freestd_semihost::disk::limit())
    },
    disk_read: |sector, buf| SOCKET.read(sector, buf),
    disk_write: |sector, bytes| SOCKET.write(sector, bytes),
}

fn claim() -> Option<Wiring> {
    critical_section::with(|cs| {
        let wiring = match STATE.borrow(cs).get() {
            State::Default => DEFAULT,
            State::Released => return None,
            State::Connected(wiring) | State::InUse(wiring) => wiring,
        };
        STATE.borrow(cs).set(State::InUse(wiring));
        Some(wiring)
    })
}

/// The controller and the pins of the default wiring.
#[expect(missing_docs, non_snake_case, reason = "they have the names that the HAL gives them")]
pub struct Parts {
    pub SPI1: pac::SPI1,
    pub gpio10: Pin<bank0::Gpio10, FunctionNull, PullDown>,
    pub gpio11: Pin<bank0::Gpio11, FunctionNull, PullDown>,
    pub gpio12: Pin<bank0::Gpio12, FunctionNull, PullDown>,
    pub gpio13: Pin<bank0::Gpio13, FunctionNull, PullDown>,
}

/// The [`Parts`], which are the card's unless the program asks for them first.
pub struct Reserved(pub(crate) Parts);

impl Reserved {
    /// Gives them to the program, after which file calls fail until [`connect`] is called. `None`
    /// if a file call has already put them to use.
    pub fn release(self) -> Option<Parts> {
        critical_section::with(|cs| {
            match STATE.borrow(cs).get() {
                State::Default => STATE.borrow(cs).set(State::Released),
                // `connect` cannot have been given this pin, which is still in `self`.
                State::InUse(wiring) if wiring.clock == DEFAULT.clock => return None,
                _ => {}
            }
            Some(self.0)
        })
    }
}

/// Puts the card on `spi` and these pins, which are in the order that the HAL's `Spi` takes them:
/// MOSI, MISO and the clock. Any pin can be the chip select.
///
/// # Panics
///
/// If the program has already made a file call that reached a card's pins.
pub fn connect<D, Mosi, Miso, Clock>(
    _spi: D,
    (mosi, miso, clock): (Mosi, Miso, Clock),
    chip_select: impl AnyPin,
    resets: &mut pac::RESETS,
) where
    D: SpiDevice,
    Mosi: AnyPin<Id: ValidPinIdTx<D>>,
    Miso: AnyPin<Id: ValidPinIdRx<D>>,
    Clock: AnyPin<Id: ValidPinIdSck<D>>,
{
    fn number(pin: impl AnyPin) -> u8 {
        let id = pin.into().id();
        assert!(
            id.bank == rp2040_hal::gpio::DynBankId::Bank0,
            "a card cannot use the flash's pins"
        );
        id.num
    }
    let wiring = Wiring {
        spi: D::ID as u8,
        clock: number(clock),
        mosi: number(mosi),
        miso: number(miso),
        chip_select: number(chip_select),
    };
    clocks::restart_spi(resets, wiring.spi);
    let in_time = critical_section::with(|cs| {
        let in_time = !matches!(STATE.borrow(cs).get(), State::InUse(_));
        if in_time {
            STATE.borrow(cs).set(State::Connected(wiring));
        }
        in_time
    });
    assert!(in_time, "`card::connect` must come before the first file call");
}
