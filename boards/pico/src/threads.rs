//! Threads: PendSV switches, alarm 3 is the timer, and its interrupt is how one core calls the other.

use cortex_m::peripheral::NVIC;
use freestd_hooks::port::{Port, Scheduler};

use crate::{
    flag::Flag,
    time::{self, ALARM_INTERRUPT},
};

const DEFAULT_STACK: usize = 8 * 1024;

const ONE_CORE: Port =
    Port { start, ..freestd_switch::port(DEFAULT_STACK, Some(time::request_tick)) };
const BOTH_CORES: Port = Port {
    switch,
    #[cfg(feature = "two-cores")]
    start_core: Some(second_core::start),
    ..ONE_CORE
};

pub(crate) fn port() -> Option<&'static Port> {
    Some(if crate::may_use_core_1() { &BOTH_CORES } else { &ONE_CORE })
}

/// Fails if the program has its own handler for PendSV or for the alarm.
unsafe extern "C" fn start(scheduler: &'static Scheduler) -> bool {
    unsafe extern "C" {
        fn TIMER_IRQ_3();
    }
    // The compiler would assume that two functions have different addresses.
    let bound = core::hint::black_box(TIMER_IRQ_3 as *const ());
    // SAFETY: the caller's promise, that this runs once on the main thread.
    unsafe {
        let has_started =
            bound == on_alarm as *const () && freestd_switch::start::<true>(scheduler);
        if has_started {
            listen_for_alarm();
        }
        has_started
    }
}

/// A tick takes longer with each thread, so every other interrupt may preempt it.
unsafe fn listen_for_alarm() {
    // SAFETY: the interrupt is the runtime's own, and its handler is ready.
    unsafe {
        (*NVIC::PTR).ipr[0].modify(|priorities| priorities | 0xff << (8 * ALARM_INTERRUPT as u32));
        NVIC::unmask(ALARM_INTERRUPT);
    }
}

/// What each core has been rung for. The flags are set before the interrupt, and cleared after it.
struct Calls {
    tick: Flag,
    switch: Flag,
}

static CALLS: [Calls; 2] = [const { Calls { tick: Flag::new(), switch: Flag::new() } }; 2];

extern "C" fn switch(core: u32) {
    if (core == 0) == crate::on_core_0() {
        return freestd_switch::pend();
    }
    CALLS[usize::from(core != 0)].switch.raise();
    time::ring_now();
}

/// Has each core tick at its next alarm interrupt.
pub(crate) fn note_alarm() {
    if crate::may_use_core_1() {
        CALLS.iter().for_each(|calls| calls.tick.raise());
    }
}

/// The linker script makes this the alarm's handler, if it is kept.
#[unsafe(link_section = ".freestd_pico_tick")]
extern "C" fn on_alarm() {
    if !crate::may_use_core_1() {
        time::acknowledge();
        return freestd_switch::tick();
    }
    // The first core to get here lowers the line, so it tells the other why it rose.
    critical_section::with(|_| {
        if time::has_rung() {
            note_alarm();
            time::acknowledge();
        }
    });
    let calls = &CALLS[usize::from(!crate::on_core_0())];
    if calls.switch.take() {
        freestd_switch::pend();
    }
    if calls.tick.take() {
        freestd_switch::tick();
    }
}

#[cfg(feature = "two-cores")]
mod second_core {
    use rp2040_hal::{
        Sio,
        multicore::{Multicore, Stack},
        pac,
    };

    use crate::memory;

    /// For the idle loop and the scheduler's handlers. The program's handlers run on core 0.
    static STACK: Stack<512> = Stack::new();

    pub(super) unsafe extern "C" fn start(entry: unsafe extern "C" fn() -> !) {
        // SAFETY: with this feature the program gets no PSM, and the launch reads VTOR alone of the PPB.
        let mut chip = unsafe { pac::Peripherals::steal() };
        let mut fifo = Sio::new(chip.SIO).fifo;
        let mut cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut fifo);
        let run = move || {
            memory::guard_stack();
            // SAFETY: the port has started, and `entry` is for this core.
            unsafe {
                freestd_switch::ready_core();
                super::listen_for_alarm();
                entry()
            }
        };
        let started = STACK.take().map(|stack| cores.cores()[1].spawn(stack, run));
        assert!(matches!(started, Some(Ok(()))), "core 1 does not start");
    }
}
