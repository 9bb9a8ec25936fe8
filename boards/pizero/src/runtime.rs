//! All that runs only on the chip: start-up, exceptions and the hooks.

mod card;
pub(crate) mod console;
mod cpu;
mod entropy;
mod exception;
pub(crate) mod exit;
pub(crate) mod handlers;
mod memory;
mod start;
mod threads;

use core::sync::atomic::{AtomicBool, Ordering};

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
    idle: sleep,
    wake: || IS_WOKEN.store(true, Ordering::Relaxed),
    threads: || Some(&threads::PORT),
    entropy: entropy::fill,
    heap: |_| memory::take_heap(),
    exit: exit::exit,
    in_interrupt: || interrupt::IN_HANDLER.load(Ordering::Relaxed),
}

static IS_WOKEN: AtomicBool = AtomicBool::new(false);

/// Idles until the time is up or an interrupt comes, and for four seconds at most.
fn sleep(ns: u64) {
    let ns = u32::try_from(CONSOLE.limit_sleep(ns)).unwrap_or(u32::MAX);
    let deadline = timer::micros().wrapping_add(ns.div_ceil(1000));
    // A masked interrupt still ends the wait, so none can slip in before it, and until a
    // thread starts the alarm needs no handler.
    cpu::masked(|| {
        if IS_WOKEN.swap(false, Ordering::Relaxed) || CONSOLE.take_arrival() {
            return;
        }
        if freestd_switch::has_started() {
            threads::alarm(ns);
            cpu::wait_for_interrupt();
        } else if timer::set_alarm(timer::SLEEP_ALARM, deadline) {
            interrupt::enable(Interrupt::SLEEP.bit());
            cpu::wait_for_interrupt();
            interrupt::disable(Interrupt::SLEEP.bit());
        }
    });
}
