//! Access to a peripheral's registers.

use core::sync::atomic::{Ordering, fence};

/// Where the CPU sees the peripherals that the datasheet puts at 0x7e00_0000 (1.2.3).
pub(crate) const PERIPHERALS: usize = 0x2000_0000;

/// A peripheral, or a model of one.
pub trait Registers {
    /// Reads the register at `offset`.
    fn get(&self, offset: usize) -> u32;
    /// Writes the register at `offset`.
    fn set(&self, offset: usize, value: u32);
    /// A wrapping count of microseconds, for timeouts.
    fn micros(&self) -> u32;

    /// Waits for `ready` to accept the register at `offset`, and returns the value that it
    /// accepted; `None` once `limit_us` have passed.
    fn wait(&self, offset: usize, limit_us: u32, ready: impl Fn(u32) -> bool) -> Option<u32> {
        let start = self.micros();
        loop {
            // The clock is read first, so that time spent in an interrupt is no timeout.
            let late = self.micros().wrapping_sub(start) > limit_us;
            match self.get(offset) {
                value if ready(value) => return Some(value),
                _ if late => return None,
                _ => {}
            }
        }
    }
}

/// The peripheral at `OFFSET` from the first.
#[derive(Debug)]
pub struct Block<const OFFSET: usize>(());

impl<const OFFSET: usize> Block<OFFSET> {
    pub(crate) const NEW: Self = Self(());
}

impl<const OFFSET: usize> Registers for Block<OFFSET> {
    #[inline]
    fn get(&self, offset: usize) -> u32 {
        // SAFETY: only this crate can name the trait, and it passes the datasheet's offsets.
        ordered(|| unsafe { ((PERIPHERALS + OFFSET + offset) as *const u32).read_volatile() })
    }

    #[inline]
    fn set(&self, offset: usize, value: u32) {
        // SAFETY: as in `get`.
        ordered(|| unsafe { ((PERIPHERALS + OFFSET + offset) as *mut u32).write_volatile(value) });
    }

    #[inline]
    fn micros(&self) -> u32 {
        crate::timer::micros()
    }
}

/// Runs `access` to one peripheral between memory barriers, without which the bus can return two
/// peripherals' data in the wrong order (1.3).
#[inline]
pub(crate) fn ordered<R>(access: impl FnOnce() -> R) -> R {
    fence(Ordering::SeqCst);
    let result = access();
    fence(Ordering::SeqCst);
    result
}
