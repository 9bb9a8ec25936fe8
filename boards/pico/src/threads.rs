//! Threads: PendSV switches, alarm 3 is the timer, and its interrupt is how one core calls the other.

use cortex_m::peripheral::NVIC;
use freestd_hooks::port::{Port, Scheduler};

use crate::time::{self, ALARM_INTERRUPT};

const DEFAULT_STACK: usize = 8 * 1024;

pub(crate) static PORT: Port = Port {
    start,
    switch,
    #[cfg(feature = "two-cores")]
    start_core: Some(second_core::start),
    ..freestd_switch::port(DEFAULT_STACK, Some(time::request_tick))
};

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
            NVIC::unmask(ALARM_INTERRUPT);
        }
        has_started
    }
}

extern "C" fn switch(core: u32) {
    if crate::may_use_core_1() && (core == 0) != crate::on_core_0() {
        // The handler cannot tell this from the timer, so with core 1 in use it always switches.
        time::ring_now();
    } else {
        freestd_switch::pend();
    }
}

/// The linker script makes this the alarm's handler, if it is kept.
#[unsafe(link_section = ".freestd_pico_tick")]
extern "C" fn on_alarm() {
    time::acknowledge();
    freestd_switch::tick();
    if crate::may_use_core_1() {
        freestd_switch::pend();
    }
}

#[cfg(feature = "two-cores")]
mod second_core {
    use cortex_m::peripheral::NVIC;
    use rp2040_hal::{
        Sio,
        multicore::{Multicore, Stack},
        pac,
    };

    use crate::{memory, time::ALARM_INTERRUPT};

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
                NVIC::unmask(ALARM_INTERRUPT);
                entry()
            }
        };
        let started = STACK.take().map(|stack| cores.cores()[1].spawn(stack, run));
        assert!(matches!(started, Some(Ok(()))), "core 1 does not start");
    }
}
