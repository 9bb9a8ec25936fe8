//! The start-up of rp2040-hal's project template, and a console on UART0.
#![no_std]

mod divide;

use core::{fmt, panic::PanicInfo};

pub use bsp::hal;
use hal::{
    Clock,
    clocks::ClocksManager,
    fugit::RateExtU32,
    gpio::{FunctionNull, Pin, Pins, PullDown, bank0},
    pac,
    uart::{DataBits, StopBits, UartConfig, UartPeripheral},
};

const CRYSTAL_HZ: u32 = 12_000_000;

type Unused<Id> = Pin<Id, FunctionNull, PullDown>;

/// What the programs use of a chip whose clocks run.
pub struct Chip {
    pub resets: pac::RESETS,
    pub clocks: ClocksManager,
    pub timer: pac::TIMER,
    pub adc: pac::ADC,
    pub led: Unused<bank0::Gpio25>,
    uart: Option<(pac::UART0, Unused<bank0::Gpio0>, Unused<bank0::Gpio1>)>,
}

impl Chip {
    #[inline(always)]
    pub fn start() -> Self {
        let mut chip = pac::Peripherals::take().unwrap();
        let clocks = hal::clocks::init_clocks_and_plls(
            CRYSTAL_HZ,
            chip.XOSC,
            chip.CLOCKS,
            chip.PLL_SYS,
            chip.PLL_USB,
            &mut chip.RESETS,
            &mut hal::Watchdog::new(chip.WATCHDOG),
        );
        // Without `ok`, the error's `Debug` would be linked.
        let clocks = clocks.ok().unwrap();
        let bank = hal::Sio::new(chip.SIO).gpio_bank0;
        let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut chip.RESETS);
        let uart = Some((chip.UART0, pins.gpio0, pins.gpio1));
        Self {
            resets: chip.RESETS,
            clocks,
            timer: chip.TIMER,
            adc: chip.ADC,
            led: pins.gpio25,
            uart,
        }
    }

    #[inline(always)]
    pub fn with_console() -> Self {
        let mut chip = Self::start();
        let (uart, tx, rx) = chip.uart.take().unwrap();
        let config = UartConfig::new(115_200.Hz(), DataBits::Eight, None, StopBits::One);
        let pins = (tx.into_function(), rx.into_function());
        let uart = UartPeripheral::new(uart, pins, &mut chip.resets);
        let uart = uart.enable(config, chip.clocks.peripheral_clock.freq());
        // SAFETY: the programs have one thread and no handler.
        unsafe { UART = uart.ok() };
        chip
    }
}

/// It has no lock, which is the cheapest that a console can be.
static mut UART: Option<bsp::Uart> = None;

pub fn uart() -> Option<&'static bsp::Uart> {
    let uart = &raw const UART;
    // SAFETY: it is written once, before the first call.
    unsafe { (*uart).as_ref() }
}

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        uart().ok_or(fmt::Error)?.write_full_blocking(text.as_bytes());
        Ok(())
    }
}

#[macro_export]
macro_rules! print {
    ($($format:tt)*) => {
        _ = core::fmt::Write::write_fmt(&mut $crate::Console, format_args!($($format)*))
    };
}

#[macro_export]
macro_rules! println {
    ($($format:tt)*) => {{
        $crate::print!($($format)*);
        $crate::print!("\r\n");
    }};
}

/// The body of a panic handler that prints.
pub fn report(panic: &PanicInfo) -> ! {
    println!("{panic}");
    finish()
}

/// Waits until the output has left, as freestd does at the end of `main`.
pub fn finish() -> ! {
    while uart().is_some_and(|uart| uart.uart_is_busy()) {}
    halt()
}

pub fn halt() -> ! {
    loop {
        cortex_m::asm::wfi();
    }
}
