//! The monotonic clock and sleep, on the microsecond timer (RP2040 datasheet, 4.6).
//!
//! Both cores share alarm 3, and the earlier deadline wins: a sleep may end early. The alarm has
//! no handler. It only pends its interrupt, which ends a WFE even while interrupts are masked.

use cortex_m::{
    asm,
    peripheral::{NVIC, SCB},
};
use rp2040_hal::pac::{self, Interrupt, timer::RegisterBlock};

use crate::console::CONSOLE;

const ALARM: u32 = 1 << 3;
const ALARM_INTERRUPT: Interrupt = Interrupt::TIMER_IRQ_3;
/// RP2040 datasheet, 2.1.2.
const SET_ALIAS: usize = 0x2000;
const SEVONPEND: u32 = 1 << 4;

fn timer() -> &'static RegisterBlock {
    // SAFETY: the runtime touches only the raw counter and its own alarm.
    unsafe { &*pac::TIMER::ptr() }
}

/// The counter's low word.
pub(crate) fn now_us() -> u32 {
    timer().timerawl().read().bits()
}

/// The latching registers are shared by both cores and every handler, so this reads the raw ones.
pub(crate) fn now_ns() -> u64 {
    loop {
        let high = timer().timerawh().read().bits();
        let low = now_us();
        if timer().timerawh().read().bits() == high {
            // In pieces, as the core has no 64-bit multiply.
            let ends = u64::from(high.wrapping_mul(1000)) << 32 | u64::from((low & 0xffff) * 1000);
            return ends.wrapping_add(u64::from((low >> 16) * 1000) << 16);
        }
    }
}

pub(crate) fn sleep(ns: u64) {
    #[cfg(feature = "link")]
    let ns = crate::link::limit_sleep(ns);
    let ns = u32::try_from(CONSOLE.limit_sleep(ns)).unwrap_or(u32::MAX);
    // Just under a thousandth, with no division.
    let us = (ns >> 10) + (ns >> 16) + (ns >> 17);
    // SAFETY: the bit only adds reasons for a WFE to end. Each core has its own.
    unsafe { (*SCB::PTR).scr.modify(|bits| bits | SEVONPEND) };
    // Input that comes after this check leaves an event behind, so the WFE ends at once.
    if critical_section::with(|_| arm(us)) && !CONSOLE.take_arrival() {
        asm::wfe();
    }
}

/// Returns whether the alarm is sure to send this core an event within `us`.
fn arm(us: u32) -> bool {
    let timer = timer();
    // Every time, because the HAL's `Timer::alarm_3` clears this bit even as it refuses the alarm.
    // SAFETY: the alias sets only the runtime's bit, whatever the other core is doing.
    unsafe { timer.inte().as_ptr().wrapping_byte_add(SET_ALIAS).write_volatile(ALARM) };
    timer.intr().write(|w| w.alarm_3().clear_bit_by_one());
    // This read also waits for the write above, so the line is low before the NVIC forgets it.
    let armed = timer.armed().read().bits() & ALARM != 0;
    NVIC::unpend(ALARM_INTERRUPT);

    let start = now_us();
    if !armed || timer.alarm3().read().bits().wrapping_sub(start) > us {
        // SAFETY: any time is valid.
        timer.alarm3().write(|w| unsafe { w.bits(start.wrapping_add(us)) });
        // An alarm fires only on an exact match, so one set too late would wait 71 minutes. The
        // other core may have been counting on the one that it replaced.
        if now_us().wrapping_sub(start) >= us {
            // SAFETY: this disarms only the runtime's alarm.
            timer.armed().write(|w| unsafe { w.bits(ALARM) });
            asm::sev();
            return false;
        }
    }
    // Only becoming pending is an event.
    !NVIC::is_pending(ALARM_INTERRUPT)
}
