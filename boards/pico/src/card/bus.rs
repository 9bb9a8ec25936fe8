//! An SPI controller (RP2040 datasheet, 4.4) and pins that are chosen at run time. The HAL's take
//! them as types, and wait for each byte before they send the next.

use core::{cell::Cell, convert::Infallible};

use embedded_hal::{
    delay::DelayNs,
    digital::{self, OutputPin},
    spi::{self, SpiBus},
};
use rp2040_hal::pac::{self, spi0::RegisterBlock};

use super::Wiring;
use crate::{clocks::SYSTEM_HZ, time};

const FIFO_DEPTH: usize = 8;
const PRESCALER: u8 = 2;
const EIGHT_BITS: u8 = 7;

pub(super) type Transport = freestd_sd::Spi<Bus, ChipSelect, Delay>;

/// # Safety
///
/// Nothing else may use the controller or the pins, and the controller must be out of reset.
pub(super) unsafe fn connect(wiring: Wiring) -> Transport {
    let mut chip_select = ChipSelect(1 << wiring.chip_select);
    let Ok(()) = chip_select.set_high();
    // SAFETY: the register sets only the bit that is written.
    sio().gpio_oe_set().write(|w| unsafe { w.bits(chip_select.0) });
    // SAFETY: each pin has registers of its own.
    let (pads, io) = unsafe { (&*pac::PADS_BANK0::ptr(), &*pac::IO_BANK0::ptr()) };
    for pin in [wiring.chip_select, wiring.clock, wiring.mosi, wiring.miso] {
        let (Some(pad), Some(io)) =
            (pads.gpio_iter().nth(pin.into()), io.gpio_iter().nth(pin.into()))
        else {
            continue;
        };
        pad.write(|w| w.pde().clear_bit().pue().bit(pin == wiring.miso));
        io.gpio_ctrl().write(|w| {
            if pin == wiring.chip_select { w.funcsel().sio() } else { w.funcsel().spi() }
        });
    }
    freestd_sd::Spi::new(Bus { second: wiring.spi == 1 }, Bus::set_rate, chip_select, Delay)
}

pub(super) struct Bus {
    second: bool,
}

impl Bus {
    fn registers(&self) -> &'static RegisterBlock {
        // SAFETY: `connect` was promised the controller.
        unsafe { &*if self.second { pac::SPI1::ptr() } else { pac::SPI0::ptr() } }
    }

    /// Mode 0, at `hz` or less but no less than 245 kHz.
    fn set_rate(&mut self, hz: u32) {
        // A search, since a division would be linked for this alone.
        let fast_enough = |divider: &u32| hz * divider >= SYSTEM_HZ / u32::from(PRESCALER);
        let divider = (1..256).find(fast_enough).unwrap_or(256);
        let spi = self.registers();
        spi.sspcr1().reset();
        // SAFETY: the prescaler is even, and any divider and this size are valid.
        unsafe {
            spi.sspcpsr().write(|w| w.cpsdvsr().bits(PRESCALER));
            spi.sspcr0().write(|w| w.scr().bits((divider - 1) as u8).dss().bits(EIGHT_BITS));
        }
        spi.sspcr1().write(|w| w.sse().set_bit());
    }

    /// Sends `outgoing`, and gives `keep` each byte that comes back, with its place. No more than
    /// a FIFO holds is ever on its way, so nothing is lost however long this is preempted.
    #[inline(always)]
    fn exchange(&self, len: usize, outgoing: impl Fn(usize) -> u8, keep: impl Fn(usize, u8)) {
        let spi = self.registers();
        // SAFETY: any byte is valid.
        let send = |at| spi.sspdr().write(|w| unsafe { w.bits(outgoing(at).into()) });
        (0..len.min(FIFO_DEPTH)).for_each(send);
        for at in 0..len {
            while spi.sspsr().read().rne().bit_is_clear() {}
            keep(at, spi.sspdr().read().bits() as u8);
            if at + FIFO_DEPTH < len {
                send(at + FIFO_DEPTH);
            }
        }
    }
}

impl spi::ErrorType for Bus {
    type Error = Infallible;
}

impl SpiBus for Bus {
    fn read(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        self.transfer(words, &[])
    }

    fn write(&mut self, words: &[u8]) -> Result<(), Infallible> {
        self.transfer(&mut [], words)
    }

    #[inline(always)]
    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Infallible> {
        let read = Cell::from_mut(read).as_slice_of_cells();
        let keep = |at, byte| read.get(at).map_or((), |slot: &Cell<u8>| slot.set(byte));
        self.exchange(read.len().max(write.len()), |at| write.get(at).map_or(0xff, |&it| it), keep);
        Ok(())
    }

    fn transfer_in_place(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        let words = Cell::from_mut(words).as_slice_of_cells();
        self.exchange(words.len(), |at| words[at].get(), |at, byte| words[at].set(byte));
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        while self.registers().sspsr().read().bsy().bit_is_set() {}
        Ok(())
    }
}

fn sio() -> &'static pac::sio::RegisterBlock {
    // SAFETY: this file uses only the registers that set and clear the bits that are written.
    unsafe { &*pac::SIO::ptr() }
}

/// The pin's bit.
pub(super) struct ChipSelect(u32);

impl digital::ErrorType for ChipSelect {
    type Error = Infallible;
}

impl OutputPin for ChipSelect {
    fn set_low(&mut self) -> Result<(), Infallible> {
        // SAFETY: `connect` was promised the pin.
        sio().gpio_out_clr().write(|w| unsafe { w.bits(self.0) });
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        // SAFETY: `connect` was promised the pin.
        sio().gpio_out_set().write(|w| unsafe { w.bits(self.0) });
        Ok(())
    }
}

pub(super) struct Delay;

impl DelayNs for Delay {
    fn delay_ns(&mut self, ns: u32) {
        // Just over a thousandth, with no division. The first microsecond may be nearly over.
        let (start, us) = (time::now_us(), (ns >> 10) + (ns >> 15) + 2);
        while time::now_us().wrapping_sub(start) <= us {}
    }
}
