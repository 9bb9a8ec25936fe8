//! The Pi Zero's own pins, SPI bus and MMU.

use std::{
    board::{
        self,
        embedded_hal::{
            digital::{InputPin, OutputPin, PinState},
            spi::MODE_0,
        },
        gpio::{Edge, Gpio, Input, Output, Pin, Pull},
        interrupt::{self, Interrupt},
        mmu::{self, Descriptor},
        spi::Spi,
        timer::Delay,
    },
    cell::RefCell,
    hooks, ptr,
};

use embedded_hal_bus::spi::RefCellDevice;
use freehs_runtime::{Call, Handle, Outcome};

use super::{PIN_COUNT, PinAction, RADIO_PINS, RadioPins};
use crate::failure;

/// The chip takes 10 MHz, and jumper wires less.
const SPI_HZ: u32 = 4_000_000;

pub(crate) type Radio = haskell_os_nrf24::Radio<RefCellDevice<'static, Spi, Output, Delay>, Output>;

enum InUse {
    Input(Input),
    Output(Output),
}

pub(crate) struct Board {
    free: Gpio,
    in_use: [Option<InUse>; PIN_COUNT],
    pub(crate) radios: [Radio; 2],
}

impl Board {
    pub(crate) fn take(handle: &Handle) -> Option<Self> {
        let board::Peripherals { gpio: mut free, spi, delay, .. } = board::take()?;
        let bus = &*Box::leak(Box::new(RefCell::new(spi.open(&mut free, SPI_HZ, MODE_0).ok()?)));
        let mut wire = |&RadioPins { select, enable, interrupt }| {
            let [select, enable, interrupt] = free.pins([select, enable, interrupt]).ok()?;
            let Ok(device) = RefCellDevice::new(bus, select.into_output(PinState::High), delay);
            let mut line = interrupt.into_input(Pull::Up);
            line.listen(Some(Edge::Falling));
            Some((Radio::new(device, enable.into_output(PinState::Low)), line))
        };
        let (first, mut first_line) = wire(&RADIO_PINS[0])?;
        let (second, mut second_line) = wire(&RADIO_PINS[1])?;
        let handle = handle.clone();
        interrupt::bind(Interrupt::GPIO, move || {
            first_line.take_event();
            second_line.take_event();
            handle.wake();
            hooks::wake();
        });
        Some(Self { free, in_use: [const { None }; PIN_COUNT], radios: [first, second] })
    }

    pub(super) fn pin(&mut self, number: u8, action: PinAction) -> Option<bool> {
        let slot = self.in_use.get_mut(usize::from(number))?;
        let configure = |pin: Pin| match action {
            PinAction::Drive(level) => InUse::Output(pin.into_output(level.into())),
            _ => InUse::Input(pin.into_input(Pull::Down)),
        };
        let pin = match (slot.take(), action) {
            (Some(pin), PinAction::Read) => pin,
            (Some(InUse::Output(mut pin)), PinAction::Drive(level)) => {
                let Ok(()) = pin.set_state(level.into());
                InUse::Output(pin)
            }
            (Some(InUse::Output(pin)), _) => configure(pin.into_pin()),
            (Some(InUse::Input(pin)), _) => configure(pin.into_pin()),
            (None, _) => configure(self.free.pin(number).ok()?),
        };
        let Ok(is_high) = match slot.insert(pin) {
            InUse::Input(pin) => pin.is_high(),
            InUse::Output(pin) => pin.is_high(),
        };
        Some(is_high)
    }
}

/// Never returns.
pub(crate) fn reset() {
    board::reset()
}

pub(super) fn mmu_control(_: &mut Call) -> Outcome {
    Ok(mmu::control().into())
}

pub(super) fn mmu_table(_: &mut Call) -> Outcome {
    Ok((mmu::table_address() as u32).into())
}

/// A page's has bit 32 set.
pub(super) fn mmu_descriptor(call: &mut Call) -> Outcome {
    Ok(match mmu::descriptor(call.int(0) as usize) {
        Descriptor::Section(bits) => bits.into(),
        Descriptor::Page(bits) => (i64::from(bits) | 1 << 32).into(),
    })
}

pub(super) fn mmu_fault(call: &mut Call) -> Outcome {
    let address = call.int(0) as usize;
    if !mmu::descriptor(address).is_mapped() {
        // SAFETY: nothing is at this address, so the read aborts and the handler never returns.
        unsafe { ptr::with_exposed_provenance::<u8>(address).read_volatile() };
    }
    Err(failure("that address is mapped"))
}
