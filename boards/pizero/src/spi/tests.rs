//! The driver against a model of the controller, which runs at a random pace.

use std::{cell::RefCell, collections::VecDeque, vec, vec::Vec};

use embedded_hal::spi::{MODE_0, MODE_1, MODE_2, MODE_3};

use super::*;

#[derive(Default)]
struct Controller {
    control: u32,
    divider: u32,
    transmit: VecDeque<u8>,
    receive: VecDeque<u8>,
    /// What the device has been sent.
    wire: Vec<u8>,
    stuck: bool,
    micros: u32,
}

struct Model(RefCell<Controller>, RefCell<fastrand::Rng>);

/// What the device sends as its `index`th byte.
fn answer(index: usize) -> u8 {
    (index * 37 + 11) as u8
}

impl Model {
    fn step(&self) -> std::cell::RefMut<'_, Controller> {
        let mut spi = self.0.borrow_mut();
        // Now and then an interrupt keeps the driver away.
        let bytes = [0, 0, 0, 0, 0, 1, 1, 100][self.1.borrow_mut().usize(..8)];
        for _ in 0..bytes {
            if spi.control & 0x80 != 0
                && !spi.stuck
                && spi.receive.len() < 16
                && let Some(byte) = spi.transmit.pop_front()
            {
                let reply = answer(spi.wire.len());
                spi.receive.push_back(reply);
                spi.wire.push(byte);
            }
        }
        spi
    }
}

impl Registers for Model {
    fn get(&self, offset: usize) -> u32 {
        let mut spi = self.step();
        match offset {
            0 => {
                let done = spi.control & 0x80 != 0 && spi.transmit.is_empty();
                spi.control | u32::from(done) << 16 | u32::from(!spi.receive.is_empty()) << 17
            }
            4 => spi.receive.pop_front().expect("read from an empty FIFO").into(),
            _ => panic!("read of register {offset:#x}"),
        }
    }

    fn set(&self, offset: usize, value: u32) {
        let mut spi = self.step();
        match offset {
            0 => {
                if value & 0x30 == 0x30 {
                    spi.transmit.clear();
                    spi.receive.clear();
                }
                spi.control = value & !0x30;
            }
            4 => {
                assert!(spi.control & 0x80 != 0 && spi.transmit.len() < 16, "a byte was lost");
                spi.transmit.push_back(value as u8);
            }
            8 => spi.divider = value,
            _ => panic!("write to register {offset:#x}"),
        }
    }

    fn micros(&self) -> u32 {
        let mut spi = self.0.borrow_mut();
        spi.micros = spi.micros.wrapping_add(10);
        spi.micros
    }
}

fn bus(seed: u64, mode: Mode) -> Spi<Model> {
    let controller = Controller { micros: u32::MAX - 500, ..Controller::default() };
    let registers = Model(controller.into(), fastrand::Rng::with_seed(seed).into());
    let mut spi = Spi { registers, mode: 0 };
    spi.apply(250, mode);
    spi
}

#[test]
fn transfers_of_unequal_lengths_pad_and_discard() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..500 {
        let mut write: Vec<u8> = (0..rng.usize(..70)).map(|_| rng.u8(..)).collect();
        let mut read = vec![0; rng.usize(..70)];
        let mut spi = bus(seed, MODE_0);
        spi.transfer(&mut read, &write).unwrap();
        assert_eq!(read, (0..read.len()).map(answer).collect::<Vec<_>>());
        write.resize(write.len().max(read.len()), 0);
        assert_eq!(spi.registers.0.borrow().wire, write);
    }
}

#[test]
fn a_transfer_in_place_sends_the_old_bytes() {
    let old: Vec<u8> = (0..100).collect();
    let (mut spi, mut bytes) = (bus(2, MODE_0), old.clone());
    spi.transfer_in_place(&mut bytes).unwrap();
    assert_eq!(bytes, (0..100).map(answer).collect::<Vec<_>>());
    assert_eq!(spi.registers.0.borrow().wire, old);
}

#[test]
fn the_bus_idles_in_its_mode() {
    for (mode, bits) in [(MODE_0, 0), (MODE_1, 4), (MODE_2, 8), (MODE_3, 12)] {
        let mut spi = bus(3, mode);
        spi.write(&[1]).unwrap();
        let controller = spi.registers.0.borrow();
        assert_eq!((controller.control, controller.divider), (bits, 250));
    }
}

#[test]
fn a_stuck_controller_times_out_and_recovers() {
    let mut spi = bus(4, MODE_0);
    spi.registers.0.borrow_mut().stuck = true;
    assert_eq!(spi.write(&[1, 2, 3]), Err(Timeout));
    spi.registers.0.borrow_mut().stuck = false;
    spi.write(&[4]).unwrap();
    assert_eq!(spi.registers.0.borrow().wire, [4]);
}
