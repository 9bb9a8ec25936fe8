//! The monotonic clock and sleep, on the microsecond timer (RP2040 datasheet, 4.6).
//!
//! Both cores share alarm 3, and the earlier deadline wins: a sleep may end early. Until a thread
//! starts, the alarm has no handler. It only pends its interrupt, which ends a WFE even while
//! interrupts are masked. From then on the scheduler shares it too.

use cortex_m::{
    asm,
    peripheral::{NVIC, SCB},
};
use rp2040_hal::pac::{self, Interrupt, timer::RegisterBlock};

use crate::{console::CONSOLE, flag::Flag};

const ALARM: u32 = 1 << 3;
pub(crate) const ALARM_INTERRUPT: Interrupt = Interrupt::TIMER_IRQ_3;
/// RP2040 datasheet, 2.1.2.
const SET_ALIAS: usize = 0x2000;
const CLEAR_ALIAS: usize = 0x3000;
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

/// For each core, whether [`wake`] has been called since it last stopped idling.
static IS_WOKEN: [Flag; 2] = [const { Flag::new() }; 2];

pub(crate) fn sleep(ns: u64) {
    await_event(limited(ns));
}

/// Any exception leaves an event behind, a thread switch included, so one WFE is not enough.
pub(crate) fn idle(ns: u64) {
    let (start, us) = (now_us(), limited(ns));
    let is_woken = &IS_WOKEN[usize::from(!crate::on_core_0())];
    while !is_woken.take()
        && us
            .checked_sub(now_us().wrapping_sub(start))
            .is_some_and(|left| left != 0 && await_event(left))
    {}
}

pub(crate) fn wake() {
    IS_WOKEN.iter().for_each(Flag::raise);
    asm::sev();
}

/// The microseconds to sleep for, when asked for `ns`.
#[inline(always)]
fn limited(ns: u64) -> u32 {
    #[cfg(feature = "link")]
    let ns = crate::link::limit_sleep(ns);
    micros(u32::try_from(CONSOLE.limit_sleep(ns)).unwrap_or(u32::MAX))
}

/// Waits for at most `us`. False means that console input has come.
#[inline(always)]
fn await_event(us: u32) -> bool {
    // SAFETY: the bit only adds reasons for a WFE to end. Each core has its own.
    unsafe { (*SCB::PTR).scr.modify(|bits| bits | SEVONPEND) };
    let is_armed = critical_section::with(|_| arm(us));
    // Input that comes after this check leaves an event behind, so the WFE ends at once.
    let is_quiet = !CONSOLE.take_arrival();
    if is_armed && is_quiet {
        asm::wfe();
    }
    is_quiet
}

/// Just under a thousandth, with no division.
#[inline(always)]
fn micros(ns: u32) -> u32 {
    (ns >> 10) + (ns >> 16) + (ns >> 17)
}

/// Returns whether the alarm is sure to send this core an event within `us`.
fn arm(us: u32) -> bool {
    // With a handler, forgetting that the alarm has gone off would cost the scheduler a tick.
    if !freestd_switch::has_started() {
        acknowledge();
        NVIC::unpend(ALARM_INTERRUPT);
    }
    // Only becoming pending is an event.
    set_alarm(us) && !NVIC::is_pending(ALARM_INTERRUPT)
}

/// Whether the alarm has gone off since it was last acknowledged.
pub(crate) fn has_rung() -> bool {
    timer().intr().read().bits() & ALARM != 0
}

/// Lowers the alarm's interrupt.
#[inline(always)]
pub(crate) fn acknowledge() {
    timer().intr().write(|w| w.alarm_3().clear_bit_by_one());
    // The read waits for the write, so the line is low before the NVIC looks again.
    timer().armed().read();
}

/// The scheduler's alarm.
pub(crate) extern "C" fn request_tick(ns: u32) {
    // A tick that comes a little early would only ask for another at once.
    set_alarm(micros(ns) + 2);
}

/// Pends the alarm's interrupt on both cores.
pub(crate) fn ring_now() {
    let force = timer().intf().as_ptr();
    // The caller's own handler must not run in the middle, as it could never lower the line.
    // SAFETY: the aliases change only the runtime's bit. Each core's NVIC latches the pulse.
    cortex_m::interrupt::free(|_| unsafe {
        force.wrapping_byte_add(SET_ALIAS).write_volatile(ALARM);
        force.wrapping_byte_add(CLEAR_ALIAS).write_volatile(ALARM);
    });
}

/// It is done every time, because the HAL's `Timer::alarm_3` clears the bit even as it refuses.
#[inline(always)]
fn enable_alarm() {
    // SAFETY: the alias sets only the runtime's bit, whatever the other core is doing.
    unsafe { timer().inte().as_ptr().wrapping_byte_add(SET_ALIAS).write_volatile(ALARM) };
}

/// Makes the alarm go off within `us`, in a critical section. False means that the time has passed.
fn set_alarm(us: u32) -> bool {
    let timer = timer();
    enable_alarm();
    // The clock comes first: an alarm that is armed after it cannot look 71 minutes away.
    let start = now_us();
    let is_armed = timer.armed().read().bits() & ALARM != 0;
    if is_armed && timer.alarm3().read().bits().wrapping_sub(start) <= us {
        return true;
    }
    // SAFETY: any time is valid.
    timer.alarm3().write(|w| unsafe { w.bits(start.wrapping_add(us)) });
    // An alarm fires only on an exact match, so one set too late would wait 71 minutes. Others may
    // have been counting on the one that it replaced.
    let is_in_time = now_us().wrapping_sub(start) < us;
    if !is_in_time {
        // SAFETY: this disarms only the runtime's alarm.
        timer.armed().write(|w| unsafe { w.bits(ALARM) });
        if freestd_switch::has_started() {
            crate::threads::note_alarm();
            ring_now();
        }
        asm::sev();
    }
    is_in_time
}
