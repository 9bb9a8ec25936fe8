//! What QEMU forgives or never does: clock rates, the spacing of writes, and errors.

use core::cell::{Cell, RefCell};
use std::vec::Vec;

use super::*;

/// A controller whose every command raises `outcome`. Each look at the clock takes a microsecond.
#[derive(Default)]
struct Model {
    now: Cell<u32>,
    outcome: u32,
    events: Cell<u32>,
    control: Cell<u32>,
    /// The time, the register and the value.
    writes: RefCell<Vec<(u32, usize, u32)>>,
}

impl Registers for &Model {
    fn get(&self, offset: usize) -> u32 {
        match offset {
            EVENTS => self.events.get(),
            CONTROL1 => self.control.get() | CLOCK_STABLE,
            _ => 0,
        }
    }

    fn set(&self, offset: usize, value: u32) {
        self.writes.borrow_mut().push((self.now.get(), offset, value));
        match offset {
            EVENTS => self.events.update(|events| events & !value),
            COMMAND => self.events.update(|events| events | self.outcome),
            CONTROL1 => {
                let changed = (value ^ self.control.get()) & 0xffc0;
                let running = self.control.get() & CARD_CLOCK != 0 && value & RESET_ALL == 0;
                assert!(changed == 0 || !running, "the divider changed under a running clock");
                self.control.set(value & 0x00ff_ffff);
            }
            _ => {}
        }
    }

    fn micros(&self) -> u32 {
        self.now.replace(self.now.get() + 1)
    }
}

#[test]
fn the_clock_is_never_too_fast_and_writes_are_two_clocks_apart() {
    for base_hz in [41_666_666, 50_000_000, 100_000_000, 200_000_000, 250_000_000, 500_000_000] {
        // As a firmware might leave it: running, with an error that nobody has cleared.
        let model = Model { outcome: COMMAND_DONE, ..Model::default() };
        model.control.set(0x0105);
        model.events.set(COMMAND_TIMEOUT);
        let mut emmc = Emmc::new(&model, base_hz);
        emmc.reset().unwrap();
        for hz in [400_000, 25_000_000, 3_125_000] {
            emmc.set_rate(hz).unwrap();
            let control = model.control.get();
            let actual = base_hz / (2 * (control >> 8 & 0xff | (control >> 6 & 3) << 8));
            assert!(control & CARD_CLOCK != 0 && (hz / 2..=hz).contains(&actual), "{actual} Hz");

            model.writes.take();
            emmc.command(13, 0, Response::Short).unwrap();
            let writes = model.writes.take();
            assert!(writes.windows(2).all(|pair| pair[1].0 - pair[0].0 > 2_000_000 / actual));
        }
    }
}

#[test]
fn each_failure_is_named_in_bounded_time_and_resets_both_circuits() {
    for (outcome, error) in [
        (0, DiskError::Removed),
        (COMMAND_TIMEOUT | COMMAND_DONE, DiskError::Removed),
        (1 << 17, DiskError::Crc),
        (COMMAND_DONE | READ_READY | WRITE_READY | 1 << 21, DiskError::Crc),
        (COMMAND_DONE, DiskError::Timeout),
        (COMMAND_DONE | READ_READY | WRITE_READY, DiskError::Timeout),
    ] {
        let model = Model { outcome, ..Model::default() };
        let mut emmc = Emmc::new(&model, 250_000_000);
        let mut sectors = [[0; SECTOR_SIZE]];
        assert_eq!(emmc.read(17, 0, &mut sectors, |_| Ok(())), Err(error));
        assert_eq!(emmc.write(24, 0, &sectors, |_| Ok(())), Err(error));
        let writes = model.writes.take();
        let resets = writes.iter().filter(|it| it.1 == CONTROL1).map(|it| it.2 & !CLOCK_STABLE);
        assert!(resets.eq([RESET_COMMAND, RESET_DATA].repeat(2)));
        assert!(model.now.get() < 3 * CARD_LIMIT_US);
    }
}
