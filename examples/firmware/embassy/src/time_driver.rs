//! Embassy's clock on rp2040-hal's timer. Firmware on embassy-rp has one already.

use std::{cell::RefCell, task::Waker};

use bsp::hal::{
    Timer,
    fugit::ExtU32,
    pac::{Interrupt, NVIC, interrupt},
    timer::{Alarm, Alarm0},
};
use embassy_sync::blocking_mutex::CriticalSectionMutex;
use embassy_time_queue_utils::Queue;

struct Driver(CriticalSectionMutex<RefCell<Option<State>>>);

struct State {
    timer: Timer,
    alarm: Alarm0,
    sleepers: Queue,
}

embassy_time_driver::time_driver_impl!(
    static DRIVER: Driver = Driver(CriticalSectionMutex::new(RefCell::new(None)))
);

pub fn start(mut timer: Timer) {
    let mut alarm = timer.alarm_0().expect("alarm 0 is free");
    alarm.enable_interrupt();
    DRIVER.0.lock(|state| state.replace(Some(State { timer, alarm, sleepers: Queue::new() })));
    // SAFETY: no critical section is open, and the handler's state is ready.
    unsafe { NVIC::unmask(Interrupt::TIMER_IRQ_0) };
}

impl Driver {
    fn with<R>(&self, work: impl FnOnce(&mut State) -> R) -> Option<R> {
        self.0.lock(|state| state.borrow_mut().as_mut().map(work))
    }
}

impl embassy_time_driver::Driver for Driver {
    fn now(&self) -> u64 {
        self.with(|state| state.timer.get_counter().ticks()).unwrap_or(0)
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        if self.with(|state| state.sleepers.schedule_wake(at, waker)) == Some(true) {
            NVIC::pend(Interrupt::TIMER_IRQ_0);
        }
    }
}

#[interrupt]
fn TIMER_IRQ_0() {
    DRIVER.with(|State { timer, alarm, sleepers }| {
        alarm.clear_interrupt();
        let now = timer.get_counter().ticks();
        let wait = u32::try_from(sleepers.next_expiration(now) - now).unwrap_or(u32::MAX);
        alarm.schedule(wait.micros()).expect("the alarm reaches 32 bits ahead");
    });
}
