//! The watchdog (RP2040 datasheet, 4.7).

use crate::{
    clock::{NEVER, NS_PER_US},
    peripherals::Write,
};

const CTRL: u32 = 0x00;
const LOAD: u32 = 0x04;
const REASON: u32 = 0x08;
const SCRATCH0: u32 = 0x0c;
const SCRATCH7: u32 = 0x28;
const TICK: u32 = 0x2c;

const CTRL_TIME: u32 = 0x00ff_ffff;
const CTRL_ENABLE: u32 = 1 << 30;
const CTRL_TRIGGER: u32 = 1 << 31;
const REASON_TIMER: u32 = 1;
const REASON_FORCE: u32 = 2;
const TICK_ENABLE: u32 = 1 << 9;
/// The counter falls by two each microsecond (erratum RP2040-E1).
const NS_PER_COUNT: u64 = NS_PER_US / 2;

#[derive(Default)]
pub(crate) struct Watchdog {
    control: u32,
    load: u32,
    loaded_at: u64,
    reason: u32,
    scratch: [u32; 8],
    tick: u32,
}

impl Watchdog {
    /// When it resets the chip, in nanoseconds.
    pub(crate) fn next_event(&self) -> u64 {
        match self.control {
            control if control & CTRL_TRIGGER != 0 => 0,
            control if control & CTRL_ENABLE != 0 => {
                self.loaded_at + u64::from(self.load) * NS_PER_COUNT
            }
            _ => NEVER,
        }
    }

    /// Notes the reset that it has caused. The scratch registers survive.
    pub(crate) fn bite(&mut self) {
        let reason = if self.control & CTRL_TRIGGER == 0 { REASON_TIMER } else { REASON_FORCE };
        *self = Self { reason, scratch: self.scratch, ..Self::default() };
    }

    pub(crate) fn read(&self, register: u32) -> u32 {
        match register {
            CTRL => self.control | self.load,
            REASON => self.reason,
            SCRATCH0..=SCRATCH7 => self.scratch[(register - SCRATCH0) as usize / 4],
            // The next bit up says that the tick is running.
            TICK => self.tick | (self.tick & TICK_ENABLE) << 1,
            _ => 0,
        }
    }

    pub(crate) fn write(&mut self, register: u32, write: Write, now: u64) {
        match register {
            CTRL => {
                if self.control & CTRL_ENABLE == 0 {
                    self.loaded_at = now;
                }
                write.apply(&mut self.control);
                self.control &= !CTRL_TIME;
            }
            LOAD => (self.load, self.loaded_at) = (write.value & CTRL_TIME, now),
            SCRATCH0..=SCRATCH7 => {
                write.apply(&mut self.scratch[(register - SCRATCH0) as usize / 4]);
            }
            TICK => write.apply(&mut self.tick),
            _ => {}
        }
    }
}
