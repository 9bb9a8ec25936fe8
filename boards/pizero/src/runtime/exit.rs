//! The end of a run.

use core::sync::atomic::{AtomicBool, Ordering};

use freestd_semihost::Runner;

use super::cpu;
use crate::{
    interrupt,
    registers::{Block, Registers},
};

const POWER: Block<0x10_0000> = Block::NEW;
const RESET_CONTROL: usize = 0x1c;
const WATCHDOG: usize = 0x24;
const PASSWORD: u32 = 0x5a << 24;
const ON_TIMEOUT: u32 = 0x30;
const ON_TIMEOUT_FULL_RESET: u32 = 0x20;
/// Of about 15 µs each.
const WATCHDOG_TICKS: u32 = 10;

static RESET_ON_EXIT: AtomicBool = AtomicBool::new(false);

/// Whether an exit, a panic or a fault restarts the board. By default it halts.
pub fn set_reset_on_exit(reset: bool) {
    RESET_ON_EXIT.store(reset, Ordering::Relaxed);
}

/// Flushes the console and restarts the board. Under a runner, that ends the run with status 0.
pub fn reset() -> ! {
    freestd_hooks::flush();
    cpu::mask();
    POWER.set(WATCHDOG, PASSWORD | WATCHDOG_TICKS);
    let control = POWER.get(RESET_CONTROL) & 0xff_ffff & !ON_TIMEOUT;
    POWER.set(RESET_CONTROL, PASSWORD | control | ON_TIMEOUT_FULL_RESET);
    halt()
}

pub(super) fn exit(status: i32) -> ! {
    match Runner::attached() {
        Some(runner) => runner.exit(status),
        None if RESET_ON_EXIT.load(Ordering::Relaxed) => reset(),
        None => halt(),
    }
}

fn halt() -> ! {
    cpu::mask();
    interrupt::disable_all();
    loop {
        cpu::wait_for_interrupt();
    }
}
