//! All that runs only on the chip: start-up, exceptions and the hooks.

mod card;
pub(crate) mod console;
mod cpu;
mod entropy;
mod exception;
pub(crate) mod exit;
mod memory;
mod start;

use core::sync::atomic::Ordering;

use console::CONSOLE;
use freestd_semihost::Runner;

use crate::{
    interrupt::{self, Interrupt},
    timer,
};

freestd_hooks::board! {
    write: |stream, bytes| CONSOLE.write(stream, bytes),
    read: |buf| CONSOLE.read(buf),
    is_terminal: || CONSOLE.is_terminal(),
    raw_keys: |raw| Runner::attached().map_or(CONSOLE.is_terminal(), |it| it.raw_keys(raw)),
    flush: || CONSOLE.flush(),
    args: |buf| Runner::attached().map_or(0, |runner| runner.args(buf)),
    time_mono: timer::nanos,
    sleep: sleep,
    entropy: entropy::fill,
    heap: |_| memory::take_heap(),
    exit: exit::exit,
    in_interrupt: || interrupt::IN_HANDLER.load(Ordering::Relaxed),
}

/// Idles until the time is up or an interrupt comes, and for four seconds at most.
fn sleep(ns: u64) {
    let micros = u32::try_from(CONSOLE.limit_sleep(ns)).unwrap_or(u32::MAX).div_ceil(1000);
    let deadline = timer::micros().wrapping_add(micros);
    // A masked interrupt still ends the wait, so none can slip in before it, and the alarm needs
    // no handler.
    cpu::masked(|| {
        if timer::set_alarm(timer::SLEEP_ALARM, deadline) && !CONSOLE.take_arrival() {
            interrupt::enable(Interrupt::SLEEP.bit());
            cpu::wait_for_interrupt();
            interrupt::disable(Interrupt::SLEEP.bit());
        }
    });
}
