//! The driver against a model of the controller, which runs at a random pace, and one device.

use std::{cell::RefCell, collections::VecDeque, vec, vec::Vec};

use embedded_hal::i2c::I2c as _;

use super::*;

const DEVICE: u8 = 0x48;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wire {
    Start { read: bool },
    Byte(u8),
    Stop,
}

#[derive(Clone, Copy)]
struct Transfer {
    read: bool,
    left: u32,
}

#[derive(Default)]
struct Controller {
    address: u32,
    length: u32,
    /// DONE, ERR and CLKT.
    flags: u32,
    fifo: VecDeque<u8>,
    ordered: Option<Transfer>,
    active: Option<Transfer>,
    /// The steps that the byte on the wire still takes.
    shifting: u32,
    wire: Vec<Wire>,
    sent_by_device: usize,
    /// The device refuses whatever comes at this place on the wire.
    refuse_at: Option<usize>,
    holds_clock: bool,
    stuck: bool,
    micros: u32,
}

fn answer(index: usize) -> u8 {
    (index * 29 + 200) as u8
}

impl Controller {
    fn step(&mut self) {
        if self.stuck || self.shifting > 0 {
            self.shifting = self.shifting.saturating_sub(1);
            return;
        }
        let event = match &mut self.active {
            Some(_) if self.holds_clock => return self.stop(1 << 9),
            Some(Transfer { read: false, left: left @ 1.. }) => {
                let Some(byte) = self.fifo.pop_front() else { return };
                *left -= 1;
                Wire::Byte(byte)
            }
            Some(Transfer { read: true, left: left @ 1.. }) => {
                if self.fifo.len() == 16 {
                    return;
                }
                *left -= 1;
                self.fifo.push_back(answer(self.sent_by_device));
                self.sent_by_device += 1;
                Wire::Byte(answer(self.sent_by_device - 1))
            }
            _ => match self.ordered.take() {
                Some(transfer) => Wire::Start { read: self.active.insert(transfer).read },
                None if self.active.is_some() => return self.stop(0),
                None => return,
            },
        };
        let refused = self.address != DEVICE.into() || self.refuse_at == Some(self.wire.len());
        self.wire.push(event);
        self.shifting = 8;
        if refused {
            self.stop(1 << 8);
        }
    }

    fn stop(&mut self, error: u32) {
        self.wire.push(Wire::Stop);
        self.flags |= 1 << 1 | error;
        (self.active, self.ordered) = (None, None);
    }

    fn status(&self) -> u32 {
        let (reading, len) = (self.active.is_some_and(|transfer| transfer.read), self.fifo.len());
        let bits = [
            (0, self.active.is_some()),
            (3, reading && len >= 12),
            (4, len < 16),
            (5, len > 0),
            (6, len == 0),
        ];
        bits.iter().fold(self.flags, |status, &(bit, on)| status | u32::from(on) << bit)
    }
}

struct Model(RefCell<Controller>, RefCell<fastrand::Rng>);

impl Model {
    fn after(&self, most_steps: u32) -> std::cell::RefMut<'_, Controller> {
        let mut i2c = self.0.borrow_mut();
        (0..self.1.borrow_mut().u32(..=most_steps)).for_each(|_| i2c.step());
        i2c
    }
}

impl Registers for Model {
    fn get(&self, offset: usize) -> u32 {
        // Now and then an interrupt keeps the driver away.
        let interrupted = self.1.borrow_mut().u8(..20) == 0;
        let mut i2c = self.after(if interrupted { 400 } else { 1 });
        match offset {
            0x04 => i2c.status(),
            0x10 => i2c.fifo.pop_front().expect("read from an empty FIFO").into(),
            _ => panic!("read of register {offset:#x}"),
        }
    }

    fn set(&self, offset: usize, value: u32) {
        let mut i2c = self.after(1);
        match offset {
            0x00 if value & 0x8080 == 0x8080 => {
                i2c.ordered = Some(Transfer { read: value & 1 != 0, left: i2c.length });
            }
            0x00 => {
                assert_ne!(value & 0x30, 0, "a write to C that does nothing");
                i2c.fifo.clear();
                (i2c.active, i2c.ordered) = (None, None);
            }
            0x04 => i2c.flags &= !value,
            0x08 => i2c.length = value,
            0x0c => i2c.address = value,
            0x10 => {
                assert!(i2c.fifo.len() < 16, "write to a full FIFO");
                i2c.fifo.push_back(value as u8);
            }
            _ => panic!("write to register {offset:#x}"),
        }
    }

    fn micros(&self) -> u32 {
        let mut i2c = self.0.borrow_mut();
        i2c.micros += 10;
        i2c.micros
    }
}

fn bus(seed: u64, controller: Controller) -> I2c<Model> {
    I2c { registers: Model(controller.into(), fastrand::Rng::with_seed(seed).into()) }
}

#[test]
fn operations_merge_and_only_the_last_ends_in_a_stop() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..1000 {
        let written: Vec<u8> = (0..rng.usize(..40)).map(|_| rng.u8(..)).collect();
        let mut read = vec![0; rng.usize(..40)];
        let (write_1, write_2) = written.split_at(rng.usize(..=written.len()));
        let cut = rng.usize(..=read.len());
        let (read_1, read_2) = read.split_at_mut(cut);
        let mut i2c = bus(seed, Controller::default());
        let mut operations = [
            Operation::Write(write_1),
            Operation::Write(write_2),
            Operation::Read(read_1),
            Operation::Read(read_2),
        ];
        i2c.transaction(DEVICE, &mut operations).unwrap();

        assert_eq!(read, (0..read.len()).map(answer).collect::<Vec<_>>());
        let mut expected = Vec::new();
        for (is_read, bytes) in [(false, &written), (true, &read)] {
            if !bytes.is_empty() || (!is_read && read.is_empty()) {
                expected.push(Wire::Start { read: is_read });
                expected.extend(bytes.iter().map(|&byte| Wire::Byte(byte)));
            }
        }
        expected.push(Wire::Stop);
        assert_eq!(i2c.registers.0.borrow().wire, expected, "seed {seed}");
    }
}

#[test]
fn a_refusal_anywhere_is_reported_and_the_bus_recovers() {
    // The start, 20 bytes and the repeated start.
    for place in 0..22 {
        let mut i2c =
            bus(place as u64, Controller { refuse_at: Some(place), ..Default::default() });
        assert_eq!(i2c.write_read(DEVICE, &[7; 20], &mut [0; 3]), Err(Error::NoAcknowledge));
        i2c.write(DEVICE, &[9]).unwrap();
        let last = [Wire::Stop, Wire::Start { read: false }, Wire::Byte(9), Wire::Stop];
        assert!(i2c.registers.0.borrow().wire.ends_with(&last), "refused at {place}");
    }
}

#[test]
fn an_empty_write_probes_an_address() {
    let mut i2c = bus(1, Controller::default());
    let found: Vec<u8> = (0..0x80).filter(|&address| i2c.write(address, &[]).is_ok()).collect();
    assert_eq!(found, [DEVICE]);
}

#[test]
fn a_held_clock_or_a_stuck_controller_times_out() {
    let mut held = bus(1, Controller { holds_clock: true, ..Default::default() });
    assert_eq!(held.read(DEVICE, &mut [0]), Err(Error::Timeout));
    let mut stuck = bus(1, Controller { stuck: true, ..Default::default() });
    assert_eq!(stuck.write(DEVICE, &[0]), Err(Error::Timeout));
}

#[test]
fn what_the_controller_cannot_do_never_reaches_the_wire() {
    let mut i2c = bus(1, Controller::default());
    assert_eq!(i2c.write(0x80, &[0]), Err(Error::Address));
    assert_eq!(i2c.write(DEVICE, &vec![0; 1 << 16]), Err(Error::TooLong));
    let mut operations = [Operation::Read(&mut [0]), Operation::Write(&[0])];
    assert_eq!(i2c.transaction(DEVICE, &mut operations), Err(Error::WriteAfterRead));
    assert_eq!(i2c.registers.0.borrow().wire, []);
}
