//! The hooks.

use core::cell::Cell;

use critical_section::Mutex;
use freestd_hooks::Stream;
use freestd_semihost::Runner;
use freestd_serial::Console;

use crate::{Clock, Peripherals, Uart, timer};

static IS_WOKEN: Mutex<Cell<bool>> = Mutex::new(Cell::new(false));

/// The hook `wake`.
pub fn wake() {
    critical_section::with(|cs| IS_WOKEN.borrow(cs).set(true));
}

/// A UART and a clock. Each method that has a hook's name is that hook.
pub struct Machine<U, C> {
    console: Console<U, 16>,
    clock: C,
    /// The date at which the clock read zero, once it has been asked for.
    epoch: Mutex<Cell<Option<i64>>>,
}

#[allow(missing_docs, reason = "the hooks are documented in freestd-hooks")]
impl<U: Uart, C: Clock> Machine<U, C> {
    /// A machine that has not been started.
    pub const fn new(uart: U, clock: C) -> Self {
        Self { console: Console::new(uart), clock, epoch: Mutex::new(Cell::new(None)) }
    }

    /// Starts both devices. Call it once, before any hook.
    pub fn start(&self) {
        self.console.uart().start();
        self.clock.start();
        self.clock.set_alarm(u32::MAX);
    }

    /// The handler of the alarm's interrupt.
    pub fn on_alarm(&self) {
        timer::on_alarm(&self.clock);
    }

    /// The peripherals; `None` if they have been taken before.
    pub fn take(&'static self) -> Option<Peripherals> {
        timer::take(&self.clock)
    }

    /// Nothing stays behind in a buffer, so the board needs no `flush`.
    pub fn write(&self, stream: Stream, bytes: &[u8]) -> usize {
        let taken = self.console.write(stream, bytes);
        self.console.flush();
        taken
    }

    pub fn read(&self, buf: &mut [u8]) -> Option<usize> {
        self.console.read(buf)
    }

    pub fn time_mono(&self) -> u64 {
        self.clock.nanos()
    }

    /// The runner's date at the first call, moved on by emulated time.
    pub fn time_wall(&self) -> Option<i64> {
        let runner = Runner::attached()?;
        critical_section::with(|cs| {
            let (epoch, now) = (self.epoch.borrow(cs), self.clock.nanos().cast_signed());
            if epoch.get().is_none() {
                epoch.set(Some(i64::from(runner.unix_seconds()) * 1_000_000_000 - now));
            }
            epoch.get()?.checked_add(now)
        })
    }

    pub fn sleep(&self, nanos: u64) {
        let nanos = self.console.limit_sleep(nanos);
        // A masked interrupt still ends the wait, so none can slip in before it.
        critical_section::with(|cs| {
            if !IS_WOKEN.borrow(cs).take() {
                timer::set_alarm(cs, &self.clock, nanos);
                freestd_arch::wait_for_interrupt();
            }
        });
    }

    /// The scheduler's alarm.
    pub fn alarm(&self, nanos: u32) {
        timer::request_tick(&self.clock, nanos);
    }

    pub fn entropy(&self, buf: &mut [u8]) -> usize {
        Runner::attached().map_or(0, |runner| runner.entropy(buf))
    }
}
