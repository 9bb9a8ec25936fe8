//! A card in a static.

use core::cell::Cell;

use critical_section::Mutex;

use crate::{Card, DiskError, Result, Transport};

/// Makes the three disk hooks of a [`Transport`]. Interrupts are masked only while the card is
/// moved out for a call, and back.
///
/// ```
/// # use freestd_sd::{DiskError, Socket, Transport};
/// # fn hooks<T: Transport>(socket: &Socket<T>, set_up_pins: fn() -> T) {
/// let disk_open = || socket.open(set_up_pins);
/// let disk_read = |sector, buf| socket.read(sector, buf);
/// let disk_write = |sector, bytes| socket.write(sector, bytes);
/// # }
/// ```
pub struct Socket<T>(Mutex<Cell<Option<Card<T>>>>);

impl<T: Transport> Socket<T> {
    /// An empty socket.
    pub const fn new() -> Self {
        Self(Mutex::new(Cell::new(None)))
    }

    /// The hook `disk_open`. The first call gets the transport from `connect`.
    pub fn open(&self, connect: impl FnOnce() -> T) -> Result<u32> {
        self.lend(self.take().unwrap_or_else(|| Card::new(connect())), Card::open)
    }

    /// As [`Card::truncate`].
    pub fn truncate(&self, sectors: u32) -> Result<u32> {
        self.lend(self.take().ok_or(DiskError::NoCard)?, |card| card.truncate(sectors))
    }

    /// The hook `disk_read`.
    pub fn read(&self, sector: u32, buf: &mut [u8]) -> Result {
        self.lend(self.take().ok_or(DiskError::NoCard)?, |card| card.read(sector, buf))
    }

    /// The hook `disk_write`.
    pub fn write(&self, sector: u32, bytes: &[u8]) -> Result {
        self.lend(self.take().ok_or(DiskError::NoCard)?, |card| card.write(sector, bytes))
    }

    fn take(&self) -> Option<Card<T>> {
        critical_section::with(|cs| self.0.borrow(cs).take())
    }

    fn lend<R>(&self, mut card: Card<T>, call: impl FnOnce(&mut Card<T>) -> R) -> R {
        let result = call(&mut card);
        critical_section::with(|cs| self.0.borrow(cs).set(Some(card)));
        result
    }
}

impl<T: Transport> Default for Socket<T> {
    fn default() -> Self {
        Self::new()
    }
}
