//! Threads: the scheduler shares the alarm of sleep, and the MMU guards each stack.

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use freestd_hooks::port::{Context, NewThread, Port, Scheduler, Stacks};

use super::{cpu, memory};
use crate::{
    interrupt::{self, Interrupt},
    timer::{self, SLEEP_ALARM},
};

const DEFAULT_STACK: usize = 256 * 1024;

pub(super) static PORT: Port = {
    let plain = freestd_switch::port(DEFAULT_STACK, Some(alarm));
    Port { stacks: Stacks { align: memory::SECTION, ..plain.stacks }, start, prepare, ..plain }
};

static IS_ARMED: AtomicBool = AtomicBool::new(false);
static DUE: AtomicU32 = AtomicU32::new(0);

unsafe extern "C" fn start(scheduler: &'static Scheduler) -> bool {
    interrupt::bind(Interrupt::SLEEP, || {
        cpu::masked(|| {
            timer::acknowledge(SLEEP_ALARM);
            IS_ARMED.store(false, Relaxed);
        });
        freestd_switch::tick();
    });
    // SAFETY: the caller's promise, that this runs once on the main thread.
    unsafe { freestd_switch::start::<false>(scheduler) }
}

unsafe extern "C" fn prepare(thread: &NewThread) -> Context {
    let stack = memory::map_stack(thread.stack.addr(), thread.size);
    // SAFETY: the new addresses lead to the same memory.
    unsafe { freestd_switch::PREPARE(&NewThread { stack, ..*thread }) }
}

/// It is called with interrupts masked.
pub(super) extern "C" fn alarm(ns: u32) {
    let mut micros = ns.div_ceil(1000).max(1);
    let left = DUE.load(Relaxed).wrapping_sub(timer::micros()).cast_signed();
    if IS_ARMED.load(Relaxed) && left <= micros.cast_signed() {
        return;
    }
    IS_ARMED.store(true, Relaxed);
    loop {
        DUE.store(timer::micros().wrapping_add(micros), Relaxed);
        if timer::set_alarm(SLEEP_ALARM, DUE.load(Relaxed)) {
            return;
        }
        micros += 1;
    }
}
