//! The Pi Zero's pins.

use std::{
    board::{
        self,
        embedded_hal::digital::{InputPin, OutputPin},
        gpio::{self, Gpio, Input, Output, Pull},
    },
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use freestd_shell::{Led, PinAction, Result, Stop};

enum InUse {
    Input(Input),
    Output(Output),
}

pub(crate) struct Pins(Mutex<(Gpio, BTreeMap<u8, InUse>)>);

impl Pins {
    pub(crate) const LED: Led = Led { pin: gpio::LED, lit_when_high: false };

    pub(crate) fn take() -> Self {
        let board = board::take().expect("nothing else takes the peripherals");
        Self(Mutex::new((board.gpio, BTreeMap::new())))
    }

    pub(crate) fn act(&self, number: u8, action: PinAction) -> Result<bool> {
        let (free, in_use) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let configure = |pin: gpio::Pin| match action {
            PinAction::Drive(level) => InUse::Output(pin.into_output(level.into())),
            _ => InUse::Input(pin.into_input(Pull::Down)),
        };
        let pin = match (in_use.remove(&number), action) {
            (Some(pin), PinAction::Read) => pin,
            (Some(InUse::Output(mut pin)), PinAction::Drive(level)) => {
                let Ok(()) = pin.set_state(level.into());
                InUse::Output(pin)
            }
            (Some(InUse::Output(pin)), _) => configure(pin.into_pin()),
            (Some(InUse::Input(pin)), _) => configure(pin.into_pin()),
            (None, _) => configure(free.pin(number).map_err(|it| Stop::failed(it.to_string()))?),
        };
        let Ok(is_high) = match in_use.entry(number).or_insert(pin) {
            InUse::Input(pin) => pin.is_high(),
            InUse::Output(pin) => pin.is_high(),
        };
        Ok(is_high)
    }
}
