//! The end of the program.

use core::sync::atomic::{AtomicBool, Ordering};

use freestd_semihost::Runner;

static RESETS: AtomicBool = AtomicBool::new(false);

/// Chooses whether the chip resets, rather than halts, when the program ends, panics or faults
/// with no runner attached.
pub fn set_reset_on_exit(reset: bool) {
    RESETS.store(reset, Ordering::Relaxed);
}

/// Flushes the console and restarts the chip.
pub fn reset() -> ! {
    freestd_hooks::flush();
    rp2040_hal::reset()
}

pub(crate) fn exit(status: i32) -> ! {
    match Runner::attached() {
        Some(runner) => runner.exit(status),
        None if RESETS.load(Ordering::Relaxed) => reset(),
        None => rp2040_hal::halt(),
    }
}
