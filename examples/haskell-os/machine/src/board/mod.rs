//! Pins, radios and the MMU: the Pi Zero's, or elsewhere models.

cfg_select! {
    freestd_board = "pizero" => {
        mod pizero;
        use pizero as this;
    }
    _ => {
        mod model;
        use model as this;
    }
}

use freehs_runtime::{Call, Error, Import, Outcome};
pub(crate) use this::{Board, Radio, reset};

use crate::{failure, state};

pub(crate) const IMPORTS: &[Import] = &[
    ("pin.drive", |call| on_pin(call, PinAction::Drive(call.int(1) != 0))),
    ("pin.release", |call| on_pin(call, PinAction::Release)),
    ("pin.read", |call| on_pin(call, PinAction::Read)),
    ("mmu.control", this::mmu_control),
    ("mmu.table", this::mmu_table),
    ("mmu.descriptor", this::mmu_descriptor),
    ("mmu.fault", this::mmu_fault),
];

const PIN_COUNT: usize = 54;
const NO_SUCH_PIN: &str = "there is no such pin";
const PIN_IN_USE: &str = "the console, the card or the radios have this pin";

/// By chip select.
const RADIO_PINS: [RadioPins; 2] = [
    RadioPins { select: 8, enable: 6, interrupt: 23 },
    RadioPins { select: 7, enable: 5, interrupt: 22 },
];

struct RadioPins {
    select: u8,
    enable: u8,
    interrupt: u8,
}

#[derive(Clone, Copy)]
enum PinAction {
    /// Makes it an output at this level.
    Drive(bool),
    /// Makes it an input.
    Release,
    /// Leaves an output as it is, and makes any other pin an input.
    Read,
}

pub(crate) fn of<'a>(call: &'a mut Call) -> Result<&'a mut Board, Error> {
    state(call).board.as_mut().ok_or(failure("the board's peripherals are taken"))
}

/// Replies with the pin's level.
fn on_pin(call: &mut Call, action: PinAction) -> Outcome {
    let number = u8::try_from(call.int(0)).ok().filter(|&number| usize::from(number) < PIN_COUNT);
    let number = number.ok_or(failure(NO_SUCH_PIN))?;
    Ok(of(call)?.pin(number, action).ok_or(failure(PIN_IN_USE))?.into())
}
