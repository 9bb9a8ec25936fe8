//! The bare image: clocks, one pin and a delay, with no console and a silent panic.
#![no_std]
#![no_main]

use embedded_hal::digital::StatefulOutputPin;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut led = kit::Chip::start().led.into_push_pull_output();
    loop {
        _ = led.toggle();
        cortex_m::asm::delay(30_000_000);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    kit::halt()
}
