//! Interrupt handlers (7).
//!
//! A handler is an ordinary closure: it may print, allocate and use floats. It runs on the
//! interrupted stack. Handlers never preempt each other, but the console's preempts them all.

use alloc::boxed::Box;
use core::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering},
};

use critical_section::{CriticalSection, Mutex};

use crate::registers::{Block, Registers};

const CONTROLLER: Block<0xb200> = Block::NEW;
// Each is a pair of registers, for sources 0 to 31 and 32 to 63.
const PENDING: usize = 0x04;
const ENABLE: usize = 0x10;
const DISABLE: usize = 0x1c;
const FIQ_CONTROL: usize = 0x0c;
const DISABLE_BASIC: usize = 0x24;

type Handler = Box<dyn FnMut() + Send>;

/// A handler is out of its slot while it runs.
static HANDLERS: Mutex<[Cell<Option<Handler>>; 64]> = Mutex::new([const { Cell::new(None) }; 64]);
static BOUND: Mutex<Cell<u64>> = Mutex::new(Cell::new(0));
pub(crate) static IN_HANDLER: AtomicBool = AtomicBool::new(false);

/// A source of interrupts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupt(u8);

impl Interrupt {
    /// Input at the mini UART; see [`Uart::listen`](crate::uart::Uart::listen).
    pub const UART: Self = Self(29);
    /// An edge on any pin; see [`Input::listen`](crate::gpio::Input::listen).
    pub const GPIO: Self = Self(52);
    pub(crate) const TIMER: Self = Self(3);
    pub(crate) const SLEEP: Self = Self(crate::timer::SLEEP_ALARM);
    pub(crate) const CONSOLE: Self = Self(57);

    /// The source with the datasheet's `number`, unless it is a system timer's or the console's.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 4..64) && number != Self::CONSOLE.0 { Some(Self(number)) } else { None }
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    fn slot(self, cs: CriticalSection<'_>) -> &Cell<Option<Handler>> {
        &HANDLERS.borrow(cs)[usize::from(self.0 % 64)]
    }
}

/// Calls `handler` whenever `source` is raised, in place of any earlier handler.
///
/// The handler must make the peripheral lower its interrupt, or it is called again at once.
pub fn bind(source: Interrupt, handler: impl FnMut() + Send + 'static) {
    replace(source, Some(Box::new(handler)));
}

/// Ignores `source` from now on, and drops its handler.
pub fn unbind(source: Interrupt) {
    replace(source, None);
}

fn replace(source: Interrupt, handler: Option<Handler>) {
    let old = critical_section::with(|cs| {
        let bit = if handler.is_some() { source.bit() } else { 0 };
        BOUND.borrow(cs).update(|bound| bound & !source.bit() | bit);
        disable(source.bit());
        if !IN_HANDLER.load(Ordering::Relaxed) {
            enable(bit);
        }
        source.slot(cs).replace(handler)
    });
    drop(old);
}

pub(crate) fn enable(sources: u64) {
    set_pair(ENABLE, sources);
}

/// Enables what was bound while a handler ran.
#[cfg(on_board)]
pub(crate) fn enable_bound() {
    enable(critical_section::with(|cs| BOUND.borrow(cs).get()));
}

pub(crate) fn disable(sources: u64) {
    set_pair(DISABLE, sources);
}

/// Undoes whatever the firmware, a boot loader or the program has enabled.
pub(crate) fn disable_all() {
    CONTROLLER.set(FIQ_CONTROL, 0);
    CONTROLLER.set(DISABLE_BASIC, u32::MAX);
    disable(u64::MAX);
}

fn pending() -> u64 {
    u64::from(CONTROLLER.get(PENDING + 4)) << 32 | u64::from(CONTROLLER.get(PENDING))
}

fn set_pair(register: usize, sources: u64) {
    CONTROLLER.set(register, sources as u32);
    CONTROLLER.set(register + 4, (sources >> 32) as u32);
}

/// Runs the program's handlers that are due, and returns whether there were any. It is called with
/// interrupts masked; `unmasked` runs its argument without.
pub(crate) fn run_handlers(unmasked: impl FnOnce(&dyn Fn())) -> bool {
    let bound = || critical_section::with(|cs| BOUND.borrow(cs).get());
    let due = pending() & bound();
    if due == 0 || IN_HANDLER.load(Ordering::Relaxed) {
        return false;
    }
    disable(bound());
    IN_HANDLER.store(true, Ordering::Relaxed);
    unmasked(&|| {
        let mut left = due;
        while left != 0 {
            run_handler(Interrupt(left.trailing_zeros() as u8));
            left &= left - 1;
        }
    });
    IN_HANDLER.store(false, Ordering::Relaxed);
    enable(bound());
    true
}

fn run_handler(source: Interrupt) {
    let Some(mut handler) = critical_section::with(|cs| source.slot(cs).take()) else { return };
    handler();
    // It goes back unless it has unbound or replaced itself.
    let mut handler = Some(handler);
    critical_section::with(|cs| {
        if BOUND.borrow(cs).get() & source.bit() != 0 {
            source.slot(cs).set(source.slot(cs).take().or_else(|| handler.take()));
        }
    });
}
