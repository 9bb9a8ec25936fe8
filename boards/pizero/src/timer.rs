//! The system timer (12): a 64-bit count of microseconds, and four alarms on its low half.
//! The GPU has alarms 0 and 2, sleep has 1, and [`Timer`] has 3.

use core::time::Duration;

use crate::{
    interrupt::{self, Interrupt},
    registers::{Block, Registers},
};

const TIMER: Block<0x3000> = Block::NEW;
const MATCHED: usize = 0x00;
const LOW: usize = 0x04;
const HIGH: usize = 0x08;
const COMPARE: usize = 0x0c;

pub(crate) const SLEEP_ALARM: u8 = 1;
const PROGRAM_ALARM: u8 = 3;

/// More than it takes to come back from a sleep.
const WAKE_UP_US: u32 = 20;

/// The low half of the count.
pub(crate) fn micros() -> u32 {
    TIMER.get(LOW)
}

/// Tells the microseconds since it was made.
pub(crate) fn stopwatch() -> impl Fn() -> u32 {
    let start = micros();
    move || micros().wrapping_sub(start)
}

/// Waits until `elapsed` shows that `us` whole microseconds have passed.
pub(crate) fn spin(us: u32, elapsed: impl Fn() -> u32) {
    // The first may have been nearly over, so it does not count.
    while elapsed() <= us {}
}

pub(crate) fn nanos() -> u64 {
    loop {
        let (high, low) = (TIMER.get(HIGH), micros());
        if TIMER.get(HIGH) == high {
            return (u64::from(high) << 32 | u64::from(low)).wrapping_mul(1000);
        }
    }
}

/// Lowers the interrupt of `alarm`, and sets it for `deadline`, which is within 2^31 µs of now.
/// An alarm goes off only on equality, so this returns false if it may be too late for that.
pub(crate) fn set_alarm(alarm: u8, deadline: u32) -> bool {
    // Moved out of the way first, so that its old setting cannot match once it is lowered.
    let compare = COMPARE + 4 * usize::from(alarm);
    TIMER.set(compare, deadline ^ 1 << 31);
    acknowledge(alarm);
    TIMER.set(compare, deadline);
    deadline.wrapping_sub(micros()).cast_signed() > 0
}

/// Lowers the interrupt of `alarm`.
pub(crate) fn acknowledge(alarm: u8) {
    TIMER.set(MATCHED, 1 << alarm);
}

/// A periodic interrupt.
#[derive(Debug)]
pub struct Timer(pub(crate) ());

impl Timer {
    /// Calls `handler` from an interrupt once every `period`, without drift, in place of any earlier
    /// handler. A tick whose time passes while the one before is still waiting is skipped.
    ///
    /// # Panics
    ///
    /// If `period` is under a microsecond or over 35 minutes.
    pub fn every(&mut self, period: Duration, mut handler: impl FnMut() + Send + 'static) {
        let period = period.as_micros();
        assert!((1..1 << 31).contains(&period), "a timer's period is from 1 µs to 35 minutes");
        let mut deadline = micros();
        let mut advance = move || {
            loop {
                deadline = deadline.wrapping_add(period as u32);
                if set_alarm(PROGRAM_ALARM, deadline) {
                    break;
                }
                // Catch up in one step, since a step may take longer than a period.
                let late = micros().wrapping_sub(deadline);
                deadline = deadline.wrapping_add(late.next_multiple_of(period as u32));
            }
        };
        self.stop();
        advance();
        interrupt::bind(Interrupt::TIMER, move || {
            advance();
            handler();
        });
    }

    /// Stops the ticks and drops the handler.
    pub fn stop(&mut self) {
        interrupt::unbind(Interrupt::TIMER);
    }
}

/// Exact waits. The core idles through a long one, except in an interrupt handler.
#[derive(Clone, Copy, Debug)]
pub struct Delay(pub(crate) ());

impl embedded_hal::delay::DelayNs for Delay {
    fn delay_ns(&mut self, ns: u32) {
        let elapsed = stopwatch();
        let idle_us = (ns / 1000).saturating_sub(WAKE_UP_US);
        while let left @ 1.. = idle_us.saturating_sub(elapsed())
            && !freestd_hooks::in_interrupt()
        {
            freestd_hooks::sleep(u64::from(left) * 1000);
        }
        spin(ns.div_ceil(1000), elapsed);
    }
}
