//! The Pi Zero's own pins, SPI bus and MMU.

use std::{
    board::{
        self,
        embedded_hal::{digital::PinState, spi::MODE_0},
        gpio::{Edge, Gpio, Output, Pull},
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

use super::{PinAction, RADIO_PINS, RadioPins};
use crate::failure;

/// The chip takes 10 MHz, and jumper wires less.
const SPI_HZ: u32 = 4_000_000;

pub(crate) type Radio = haskell_os_nrf24::Radio<RefCellDevice<'static, Spi, Output, Delay>, Output>;

pub(crate) struct Board {
    free: Gpio,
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
        Some(Self { free, radios: [first, second] })
    }

    pub(super) fn pin(&mut self, number: u8, action: PinAction) -> Option<bool> {
        match action {
            PinAction::Drive(level) => self.free.drive(number, level.into()).ok()?,
            PinAction::Release => self.free.release(number).ok()?,
            PinAction::Read => {}
        }
        self.free.is_high(number).ok()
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
