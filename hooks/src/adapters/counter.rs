//! The hook `time_mono`.

use core::cell::{Cell, RefCell};

use critical_section::Mutex;

use super::{TickRate, slot::installed_twice};
use crate::NO_CLOCK;

/// The longest that a delay may last without the clock's missing a wrap; `None` with no counter.
pub(super) static SAFE_DELAY_NANOS: Mutex<Cell<Option<u32>>> = Mutex::new(Cell::new(None));

/// A counter's reading whose type says how fast it ticks: any `fugit` instant.
pub trait Ticks {
    /// The length of a tick.
    const RATE: TickRate;
    /// The number of bits in the reading.
    const BITS: u32;

    /// The reading as a number.
    fn ticks(self) -> u64;
}

macro_rules! fugit_ticks {
    ($($int:ty),*) => {$(
        impl<const NOM: u64, const DENOM: u64, K: fugit::kind::Kind> Ticks
            for fugit::Instant<$int, NOM, DENOM, K>
        {
            const RATE: TickRate = TickRate::period(NOM, DENOM);
            const BITS: u32 = <$int>::BITS;

            fn ticks(self) -> u64 {
                self.as_ticks().into()
            }
        }
    )*};
}

fugit_ticks!(u32, u64);

struct Raw<const HZ: u32, I>(I);

impl<const HZ: u32, I: Into<u64>> Ticks for Raw<HZ, I> {
    const RATE: TickRate = TickRate::hz(HZ);
    const BITS: u32 = 8 * size_of::<I>() as u32;

    fn ticks(self) -> u64 {
        self.0.into()
    }
}

/// A clock on a counter that is `BITS` wide, counts up and wraps.
///
/// It must be read at least once in each wrap, or it loses that wrap's time; it never goes back.
/// The default sleep and [`Delay`](super::Delay) do so. For a program that may stay busy for
/// longer, call [`time_mono`](crate::time_mono) from a periodic interrupt.
///
/// The closure that reads the counter runs in a critical section, so that readings are counted in
/// the order in which they were made. It should do no more than read a register.
///
/// A reading narrower than the counter is an error:
///
/// ```compile_fail,E0080
/// let clock = freestd_hooks::adapters::Counter::<(), 24>::new();
/// clock.raw_nanos::<1_000, u16>(|()| 7);
/// ```
pub struct Counter<T, const BITS: u32 = 32> {
    /// The timer, and every tick so far: the low `BITS` of those are its last reading.
    state: Mutex<RefCell<Option<(T, u64)>>>,
}

impl<T, const BITS: u32> Counter<T, BITS> {
    const MASK: u64 = {
        assert!(matches!(BITS, 1..=64), "a counter is 1 to 64 bits wide");
        u64::MAX >> (64 - BITS)
    };

    /// A clock with no timer yet.
    pub const fn new() -> Self {
        Self { state: Mutex::new(RefCell::new(None)) }
    }

    /// Hands over the timer, which is `()` if reading needs none.
    ///
    /// # Panics
    ///
    /// If there already is one.
    #[track_caller]
    pub fn install(&self, timer: T) {
        let installed = critical_section::with(|cs| {
            let mut state = self.state.borrow(cs).try_borrow_mut().ok()?;
            state.is_none().then(|| *state = Some((timer, 0)))
        });
        if installed.is_none() {
            installed_twice();
        }
    }

    /// The hook `time_mono`, from a `fugit` instant.
    pub fn nanos<R: Ticks>(&self, read: impl FnOnce(&mut T) -> R) -> u64 {
        const { assert!(BITS <= R::BITS, "the counter's `BITS` is wider than its reading") };
        let half_wrap = const {
            let ticks = Self::MASK / 2 + 1;
            // Beyond 2^32 ticks, or a second a tick, the product might wrap; a second is safe there.
            let fits = ticks <= 1 << 32 && R::RATE.nanos(1) < 1_000_000_000;
            let nanos = if fits { R::RATE.nanos(ticks) } else { u64::MAX };
            if nanos < 1_000_000_000 { nanos as u32 + 1 } else { 1_000_000_000 }
        };
        let ticks = self.widen(|timer| read(timer).ticks(), Some(half_wrap));
        ticks.map_or(NO_CLOCK, |ticks| R::RATE.nanos(ticks))
    }

    /// The hook `time_mono`, from a plain number that ticks `HZ` times a second.
    pub fn raw_nanos<const HZ: u32, I: Into<u64>>(&self, read: impl FnOnce(&mut T) -> I) -> u64 {
        self.nanos(|timer| Raw::<HZ, I>(read(timer)))
    }

    /// Every tick so far, for a rate that is known only at run time: see [`TickRate::nanos`].
    /// [`Delay`](super::Delay) cannot tell how often such a counter must be read.
    pub fn ticks(&self, read: impl FnOnce(&mut T) -> u64) -> Option<u64> {
        self.widen(read, None)
    }

    fn widen(&self, read: impl FnOnce(&mut T) -> u64, safe_delay: Option<u32>) -> Option<u64> {
        critical_section::with(|cs| {
            let mut state = self.state.borrow(cs).try_borrow_mut().ok()?;
            let (timer, total) = state.as_mut()?;
            *total = total.wrapping_add(read(timer).wrapping_sub(*total) & Self::MASK);
            if safe_delay.is_some() {
                SAFE_DELAY_NANOS.borrow(cs).set(safe_delay);
            }
            Some(*total)
        })
    }
}

impl<T, const BITS: u32> Default for Counter<T, BITS> {
    fn default() -> Self {
        Self::new()
    }
}
