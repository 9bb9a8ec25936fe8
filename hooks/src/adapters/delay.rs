//! The hook `sleep`.

use embedded_hal::delay::DelayNs;

use super::{
    counter::SAFE_DELAY_NANOS,
    slot::{Slot, Unavailable},
};

/// Sleep on an [`embedded_hal`] delay.
pub struct Delay<T> {
    slot: Slot<T>,
}

impl<T> Delay<T> {
    /// An adapter with no delay yet.
    pub const fn new() -> Self {
        Self { slot: Slot::new() }
    }

    device_methods!(slot);
}

impl<T: DelayNs> Delay<T> {
    /// The hook `sleep`. It returns early only if there is a clock to tell the caller so.
    pub fn sleep(&self, mut nanos: u64) {
        let has_clock = crate::time_mono().is_some();
        let longest = critical_section::with(|cs| SAFE_DELAY_NANOS.borrow(cs).get());
        while nanos > 0 {
            let step = nanos.min(longest.unwrap_or(u32::MAX).into());
            match self.slot.lend(|delay| delay.delay_ns(step as u32)) {
                Ok(()) => nanos -= step,
                Err(Unavailable::NotInstalled) => return crate::defaults::spin(nanos),
                // No handler sleeps, so it is the other core or thread that has it, and will finish.
                Err(Unavailable::InUse) => core::hint::spin_loop(),
            }
            if has_clock {
                return;
            }
        }
    }
}

impl<T> Default for Delay<T> {
    fn default() -> Self {
        Self::new()
    }
}
