//! Chips, as their SPI commands and pins show them, in air that loses packets. It has no time: a
//! transmission and its retries are over as soon as they start.

extern crate alloc;

mod chip;

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::cell::RefCell;

use chip::Chip;
use embedded_hal::{
    digital::{self, OutputPin},
    spi::{self, ErrorKind, Operation, SpiDevice},
};

struct Station {
    chip: Chip,
    was_interrupting: bool,
    on_interrupt: Box<dyn Fn()>,
}

struct Shared {
    stations: Vec<Station>,
    loss_percent: u8,
    luck: fastrand::Rng,
}

impl Shared {
    fn carries(&mut self) -> bool {
        self.luck.u8(..100) >= self.loss_percent
    }

    /// Lets every chip do what it now would.
    fn settle(&mut self) {
        self.watch_lines();
        for sender in 0..self.stations.len() {
            while let Some((frame, tries)) = self.stations[sender].chip.transmission() {
                let answered = (0..tries).any(|_| {
                    self.carries()
                        && self.stations.iter_mut().any(|station| station.chip.hear(&frame))
                        && self.carries()
                });
                self.stations[sender].chip.conclude(answered);
            }
        }
        self.watch_lines();
    }

    fn watch_lines(&mut self) {
        for Station { chip, was_interrupting, on_interrupt } in &mut self.stations {
            if !core::mem::replace(was_interrupting, chip.interrupts()) && *was_interrupting {
                on_interrupt();
            }
        }
    }
}

/// The air between some chips.
pub struct Air(Rc<RefCell<Shared>>);

impl Air {
    /// Air that loses nothing yet. The seed decides which packets it will lose.
    pub fn new(seed: u64) -> Self {
        let luck = fastrand::Rng::with_seed(seed);
        Self(Rc::new(RefCell::new(Shared { stations: Vec::new(), loss_percent: 0, luck })))
    }

    /// Loses this share of packets, and of acknowledgements.
    pub fn set_loss(&self, percent: u8) {
        self.0.borrow_mut().loss_percent = percent;
    }

    /// Adds a chip. `on_interrupt` is called when its IRQ line falls.
    pub fn add_chip(&self, on_interrupt: impl Fn() + 'static) -> Wires {
        let stations = &mut self.0.borrow_mut().stations;
        let on_interrupt = Box::new(on_interrupt);
        stations.push(Station { chip: Chip::new(), was_interrupting: false, on_interrupt });
        Wires { air: Rc::clone(&self.0), index: stations.len() - 1 }
    }
}

/// A chip's SPI device, and its CE pin.
#[derive(Clone)]
pub struct Wires {
    air: Rc<RefCell<Shared>>,
    index: usize,
}

impl Wires {
    /// Has the chip report this width for the next packet that it receives.
    pub fn misreport_width(&self, width: u8) {
        self.act(|chip| chip.false_width = Some(width));
    }

    fn act(&self, action: impl FnOnce(&mut Chip)) {
        let mut air = self.air.borrow_mut();
        action(&mut air.stations[self.index].chip);
        air.settle();
    }
}

impl spi::ErrorType for Wires {
    type Error = ErrorKind;
}

impl SpiDevice for Wires {
    /// Takes only a single transfer in place.
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        let [Operation::TransferInPlace(bytes)] = operations else { return Err(ErrorKind::Other) };
        self.act(|chip| chip.command(bytes));
        Ok(())
    }
}

impl digital::ErrorType for Wires {
    type Error = core::convert::Infallible;
}

impl OutputPin for Wires {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.act(|chip| chip.enabled = false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.act(|chip| chip.enabled = true);
        Ok(())
    }
}
