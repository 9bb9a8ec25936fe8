//! A periodic interrupt for the program. It shares the clock's one alarm with sleep and with the
//! scheduler.

use core::{cell::Cell, time::Duration};

use critical_section::{CriticalSection, Mutex};

use crate::Clock;

#[derive(Clone, Copy)]
struct Ticker {
    due: u64,
    period: u64,
    handler: fn(),
}

static TICKER: Mutex<Cell<Option<Ticker>>> = Mutex::new(Cell::new(None));
/// When the scheduler wants its tick.
static SCHEDULED: Mutex<Cell<Option<u64>>> = Mutex::new(Cell::new(None));

/// What the runtime leaves to the program.
#[non_exhaustive]
pub struct Peripherals {
    /// A periodic interrupt.
    pub timer: Timer,
}

/// A periodic interrupt.
pub struct Timer(&'static dyn Clock);

impl Timer {
    /// Calls `handler` from an interrupt once in each `period`, in place of any earlier handler.
    /// Ticks that are missed are not made up.
    ///
    /// # Panics
    ///
    /// If `period` is under a microsecond.
    pub fn every(&mut self, period: Duration, handler: fn()) {
        assert!(period >= Duration::from_micros(1), "a timer's period is at least 1 µs");
        let period = u64::try_from(period.as_nanos()).unwrap_or(u64::MAX);
        critical_section::with(|cs| {
            let due = self.0.nanos().saturating_add(period);
            TICKER.borrow(cs).set(Some(Ticker { due, period, handler }));
            set_alarm(cs, self.0, period);
        });
    }

    /// Stops the ticks.
    pub fn stop(&mut self) {
        critical_section::with(|cs| TICKER.borrow(cs).set(None));
    }
}

pub(crate) fn take(clock: &'static dyn Clock) -> Option<Peripherals> {
    static TAKEN: Mutex<Cell<bool>> = Mutex::new(Cell::new(false));
    let taken = critical_section::with(|cs| TAKEN.borrow(cs).replace(true));
    (!taken).then_some(Peripherals { timer: Timer(clock) })
}

/// Sets the alarm `nanos` ahead, or sooner if a tick is due or the alarm does not reach that far.
pub(crate) fn set_alarm(cs: CriticalSection, clock: &(impl Clock + ?Sized), nanos: u64) {
    let dues = [TICKER.borrow(cs).get().map(|ticker| ticker.due), SCHEDULED.borrow(cs).get()];
    let tick = dues.into_iter().flatten().min().map(|due| due.saturating_sub(clock.nanos()));
    clock.set_alarm(u32::try_from(nanos.min(tick.unwrap_or(nanos))).unwrap_or(u32::MAX));
}

pub(crate) fn request_tick(clock: &impl Clock, nanos: u32) {
    critical_section::with(|cs| {
        let due = clock.nanos() + u64::from(nanos);
        if SCHEDULED.borrow(cs).get().is_none_or(|earlier| due < earlier) {
            SCHEDULED.borrow(cs).set(Some(due));
            set_alarm(cs, clock, nanos.into());
        }
    });
}

pub(crate) fn on_alarm(clock: &impl Clock) {
    let handler = critical_section::with(|cs| {
        let now = clock.nanos();
        let ticker = TICKER.borrow(cs).get().filter(|ticker| ticker.due <= now)?;
        let next = ticker.due.saturating_add(ticker.period);
        let due = if next > now { next } else { now.saturating_add(ticker.period) };
        TICKER.borrow(cs).set(Some(Ticker { due, ..ticker }));
        Some(ticker.handler)
    });
    if let Some(handler) = handler {
        handler();
    }
    let is_due = critical_section::with(|cs| {
        let mut scheduled = SCHEDULED.borrow(cs).get();
        let is_due = scheduled.take_if(|due| *due <= clock.nanos()).is_some();
        SCHEDULED.borrow(cs).set(scheduled);
        set_alarm(cs, clock, u64::MAX);
        is_due
    });
    if is_due {
        freestd_arch::switch::tick();
    }
}
