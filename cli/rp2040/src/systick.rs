//! A core's SysTick timer (ARMv6-M manual, B3.3).

use crate::clock::NEVER;

const CSR: u32 = 0x0;
const RVR: u32 = 0x4;
const CVR: u32 = 0x8;

const ENABLE: u32 = 1;
const INTERRUPT: u32 = 1 << 1;
const CORE_CLOCK: u32 = 1 << 2;
const COUNTED: u32 = 1 << 16;

#[derive(Default)]
pub(crate) struct SysTick {
    control: u32,
    reload: u64,
    current: u64,
    /// The cycle at which `current` was right.
    updated: u64,
    cycles_per_tick: u64,
}

impl SysTick {
    fn ticks_to_zero(&self) -> Option<u64> {
        match (self.current, self.reload) {
            (0, 0) => None,
            (0, reload) => Some(reload + 1),
            (current, _) => Some(current),
        }
    }

    /// Returns whether it asks for its exception.
    pub(crate) fn advance(&mut self, cycle: u64) -> bool {
        let Some(to_zero) = self.ticks_to_zero().filter(|_| self.control & ENABLE != 0) else {
            self.updated = cycle;
            return false;
        };
        let ticks = (cycle - self.updated) / self.cycles_per_tick;
        self.updated += ticks * self.cycles_per_tick;
        let Some(beyond) = ticks.checked_sub(to_zero) else {
            if ticks != 0 {
                self.current = to_zero - ticks;
            }
            return false;
        };
        let period = self.reload + 1;
        self.current = (period - beyond % period) % period;
        self.control |= COUNTED;
        self.control & INTERRUPT != 0
    }

    /// In cycles.
    pub(crate) fn next_event(&self) -> u64 {
        let interrupts = self.control & (ENABLE | INTERRUPT) == ENABLE | INTERRUPT;
        let ticks = self.ticks_to_zero().filter(|_| interrupts);
        ticks.map_or(NEVER, |ticks| self.updated + ticks * self.cycles_per_tick)
    }

    pub(crate) fn read(&mut self, register: u32) -> u32 {
        match register {
            CSR => {
                let control = self.control;
                self.control &= !COUNTED;
                control
            }
            RVR => self.reload as u32,
            CVR => self.current as u32,
            _ => 0,
        }
    }

    pub(crate) fn write(&mut self, register: u32, value: u32, cycles_per_us: u64) {
        match register {
            CSR => {
                self.control = self.control & COUNTED | value & (ENABLE | INTERRUPT | CORE_CLOCK);
                self.cycles_per_tick = if value & CORE_CLOCK == 0 { cycles_per_us } else { 1 };
            }
            RVR => self.reload = u64::from(value & 0x00ff_ffff),
            CVR => (self.current, self.control) = (0, self.control & !COUNTED),
            _ => {}
        }
    }
}
