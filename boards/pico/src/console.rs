//! The console: UART0 on GP0 and GP1. Core 0 takes its interrupt.

use cortex_m::{asm, peripheral::NVIC};
use freestd_hooks::Stream;
use freestd_serial::{Console, Pl011};
use rp2040_hal::pac::{Interrupt, Peripherals};

use crate::clocks::SYSTEM_HZ;
#[cfg(feature = "link")]
use crate::link;

const BAUD: u32 = 115_200;
const TX_PIN: usize = 0;
const RX_PIN: usize = 1;

type Uart0 = Pl011<0x4003_4000>;
// SAFETY: this is UART0's address, and `take` does not give UART0 away.
const UART0: Uart0 = unsafe { Pl011::new() };

#[cfg(not(feature = "link"))]
pub(crate) static CONSOLE: Console<Uart0> = Console::new(UART0);
#[cfg(feature = "link")]
pub(crate) static CONSOLE: Console<link::RunnerOnly<Uart0>> = Console::new(link::RunnerOnly(UART0));

pub(crate) fn start(chip: &Peripherals) {
    // With no cable, the line must idle high rather than read as a break.
    chip.PADS_BANK0.gpio(RX_PIN).write(|w| w.pde().clear_bit().pue().set_bit());
    chip.IO_BANK0.gpio(TX_PIN).gpio_ctrl().write(|w| w.funcsel().uart());
    chip.IO_BANK0.gpio(RX_PIN).gpio_ctrl().write(|w| w.funcsel().uart());
    UART0.configure(SYSTEM_HZ, BAUD);
    CONSOLE.poll();
    // SAFETY: no critical section is open, and the handler is ready.
    unsafe { NVIC::unmask(Interrupt::UART0_IRQ) };
}

/// Whether to leave line ends alone on hardware too, for binary data.
pub fn set_console_raw(raw: bool) {
    CONSOLE.set_raw(raw);
}

/// How often the console has lost input because the program did not read in time.
pub fn console_overruns() -> u32 {
    CONSOLE.overruns()
}

pub(crate) fn write(stream: Stream, bytes: &[u8]) -> usize {
    let taken = CONSOLE.write(stream, bytes);
    #[cfg(feature = "link")]
    if freestd_semihost::Runner::attached().is_none() {
        link::exchange();
        return taken;
    }
    // The caller will only try again, so idle until the interrupt that makes room. Core 1 cannot
    // count on that interrupt: core 0 may have it masked.
    if taken == 0 && !bytes.is_empty() && !crate::must_not_wait() && crate::on_core_0() {
        asm::wfe();
    }
    taken
}

pub(crate) fn read(buf: &mut [u8]) -> Option<usize> {
    #[cfg(feature = "link")]
    link::exchange();
    CONSOLE.read(buf)
}

pub(crate) fn flush() {
    #[cfg(feature = "link")]
    if freestd_semihost::Runner::attached().is_none() {
        return link::flush();
    }
    CONSOLE.flush();
}

#[unsafe(export_name = "UART0_IRQ")]
extern "C" fn on_interrupt() {
    CONSOLE.poll();
    // Core 1 may be asleep until input comes.
    asm::sev();
}
