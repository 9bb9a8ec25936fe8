//! Converts between cycles and nanoseconds, across changes of the system clock.

/// The time of an event that will not come, in either unit.
pub(crate) const NEVER: u64 = u64::MAX;
pub(crate) const NS_PER_SECOND: u64 = 1_000_000_000;
pub(crate) const NS_PER_US: u64 = 1000;

pub(crate) struct Clock {
    hz: u64,
    /// When the rate last changed.
    base_cycle: u64,
    base_ns: u64,
}

impl Clock {
    pub(crate) fn new(hz: u32) -> Self {
        Self { hz: hz.into(), base_cycle: 0, base_ns: 0 }
    }

    pub(crate) fn cycles_per_us(&self) -> u64 {
        (self.hz / 1_000_000).max(1)
    }

    pub(crate) fn set_rate(&mut self, hz: u32, cycle: u64) {
        if hz != 0 && u64::from(hz) != self.hz {
            *self = Self { hz: hz.into(), base_cycle: cycle, base_ns: self.ns_at(cycle) };
        }
    }

    pub(crate) fn ns_at(&self, cycle: u64) -> u64 {
        let cycles = cycle - self.base_cycle;
        self.base_ns + cycles / self.hz * NS_PER_SECOND + cycles % self.hz * NS_PER_SECOND / self.hz
    }

    /// The first cycle at or after `ns`.
    pub(crate) fn cycle_at(&self, ns: u64) -> u64 {
        if ns == NEVER {
            return NEVER;
        }
        let ns = ns.saturating_sub(self.base_ns);
        let fraction = (ns % NS_PER_SECOND * self.hz).div_ceil(NS_PER_SECOND);
        self.base_cycle + ns / NS_PER_SECOND * self.hz + fraction
    }
}
