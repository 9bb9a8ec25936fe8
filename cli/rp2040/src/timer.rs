//! The microsecond counter and its four alarms (RP2040 datasheet, 4.6).

use crate::{
    clock::{NEVER, NS_PER_US},
    peripherals::Write,
};

const TIMEHW: u32 = 0x00;
const TIMELW: u32 = 0x04;
const TIMEHR: u32 = 0x08;
const TIMELR: u32 = 0x0c;
const ALARM0: u32 = 0x10;
const ALARM3: u32 = 0x1c;
const ARMED: u32 = 0x20;
const TIMERAWH: u32 = 0x24;
const TIMERAWL: u32 = 0x28;
const INTR: u32 = 0x34;
const INTE: u32 = 0x38;
const INTF: u32 = 0x3c;
const INTS: u32 = 0x40;

#[derive(Default)]
pub(crate) struct Timer {
    /// The counter, less the microseconds since power-up.
    offset: u64,
    latched_high: u32,
    written_low: u32,
    alarms: [u32; 4],
    /// When each armed alarm fires, in nanoseconds.
    due: [Option<u64>; 4],
    raised: u32,
    enabled: u32,
    forced: u32,
}

impl Timer {
    pub(crate) fn new(count: u64, now: u64) -> Self {
        Self { offset: count.wrapping_sub(now / NS_PER_US), ..Self::default() }
    }

    fn count(&self, now: u64) -> u64 {
        self.offset.wrapping_add(now / NS_PER_US)
    }

    /// An alarm matches the counter's low word, so one that has passed waits for the wrap.
    fn arm(&mut self, alarm: usize, now: u64) {
        let wait = self.alarms[alarm].wrapping_sub(self.count(now) as u32);
        self.due[alarm] = Some((now / NS_PER_US + u64::from(wait)) * NS_PER_US);
    }

    pub(crate) fn advance(&mut self, now: u64) {
        for (alarm, due) in self.due.iter_mut().enumerate() {
            if due.take_if(|due| *due <= now).is_some() {
                self.raised |= 1 << alarm;
            }
        }
    }

    pub(crate) fn next_event(&self) -> u64 {
        self.due.into_iter().flatten().min().unwrap_or(NEVER)
    }

    /// One bit for each alarm.
    pub(crate) fn interrupts(&self) -> u32 {
        (self.raised & self.enabled | self.forced) & 0xf
    }

    pub(crate) fn read(&mut self, register: u32, now: u64) -> u32 {
        let count = self.count(now);
        match register {
            TIMEHR => self.latched_high,
            TIMELR => {
                self.latched_high = (count >> 32) as u32;
                count as u32
            }
            ALARM0..=ALARM3 => self.alarms[(register - ALARM0) as usize / 4],
            ARMED => (0..4).map(|alarm| u32::from(self.due[alarm].is_some()) << alarm).sum(),
            TIMERAWH => (count >> 32) as u32,
            TIMERAWL => count as u32,
            INTR => self.raised,
            INTE => self.enabled,
            INTF => self.forced,
            INTS => self.interrupts(),
            _ => 0,
        }
    }

    pub(crate) fn write(&mut self, register: u32, write: Write, now: u64) {
        match register {
            TIMELW => self.written_low = write.value,
            TIMEHW => {
                let count = u64::from(write.value) << 32 | u64::from(self.written_low);
                self.offset = Self::new(count, now).offset;
                for alarm in 0..4 {
                    if self.due[alarm].is_some() {
                        self.arm(alarm, now);
                    }
                }
            }
            ALARM0..=ALARM3 => {
                let alarm = (register - ALARM0) as usize / 4;
                write.apply(&mut self.alarms[alarm]);
                self.arm(alarm, now);
            }
            ARMED => {
                for (alarm, due) in self.due.iter_mut().enumerate() {
                    due.take_if(|_| write.value & 1 << alarm != 0);
                }
            }
            INTR => self.raised &= !write.value,
            INTE => write.apply(&mut self.enabled),
            INTF => write.apply(&mut self.forced),
            _ => {}
        }
    }
}
