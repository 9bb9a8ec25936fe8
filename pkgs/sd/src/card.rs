//! The protocol above the bus: start-up, addresses, and what to do about an error.

use crate::{DiskError, Result, SECTOR_SIZE, Transport, csd::Csd, protocol::IDENTIFICATION_HZ};

/// 2.7 to 3.6 V, and a pattern to echo (4.3.13).
const INTERFACE: u32 = 0x1aa;
// Bits of the OCR register (5.1).
const POWERED_UP: u32 = 1 << 31;
const HIGH_CAPACITY: u32 = 1 << 30;
/// A card has a second to power up (4.2.3).
const POWER_UP_LIMIT_MS: u32 = 1500;
/// The default speed, which every card has.
const TRANSFER_HZ: u32 = 25_000_000;
/// How many times a damaged transfer is made again.
const RETRIES: u32 = 3;
const MOST_SECTORS: usize = u16::MAX as usize;

/// What [`Card::open`] learnt.
#[derive(Clone, Copy, Debug)]
struct Medium {
    sectors: u32,
    /// A card of standard capacity is addressed in bytes, and the others in sectors.
    addresses_per_sector: u16,
    write_protected: bool,
}

/// An SD card.
///
/// A damaged transfer is made again, and from the second time on at half the speed, which then
/// stays. A card that has been removed is never opened again unasked, since it may be another one.
#[derive(Debug)]
pub struct Card<T> {
    transport: T,
    medium: Result<Medium>,
    hz: u32,
}

impl<T: Transport> Card<T> {
    /// A card that has yet to be opened.
    pub const fn new(transport: T) -> Self {
        Self { transport, medium: Err(DiskError::NoCard), hz: TRANSFER_HZ }
    }

    /// Gives the transport back.
    pub fn into_inner(self) -> T {
        self.transport
    }

    /// Starts the card, whatever it was doing, and returns how many sectors it has.
    pub fn open(&mut self) -> Result<u32> {
        self.medium = self.start().map_err(|error| match error {
            DiskError::Removed => DiskError::NoCard,
            error => error,
        });
        self.medium.map(|medium| medium.sectors)
    }

    /// Puts all but the first `sectors` out of range until the card is next opened, and returns
    /// how many are left.
    pub fn truncate(&mut self, sectors: u32) -> Result<u32> {
        let medium = self.medium.as_mut().map_err(|error| *error)?;
        medium.sectors = medium.sectors.min(sectors);
        Ok(medium.sectors)
    }

    /// Fills `buf` from the sectors that start at `sector`. A length that is not a whole number
    /// of sectors is [`OutOfRange`](DiskError::OutOfRange).
    pub fn read(&mut self, sector: u32, buf: &mut [u8]) -> Result {
        let addresses = self.addresses(sector, buf.len())?;
        for (part, address) in buf.as_chunks_mut().0.chunks_mut(MOST_SECTORS).zip(addresses) {
            self.transfer(&mut |transport| transport.read(address, part))?;
        }
        Ok(())
    }

    /// Writes `bytes` likewise, and returns once the card has stored them.
    pub fn write(&mut self, sector: u32, bytes: &[u8]) -> Result {
        let addresses = self.addresses(sector, bytes.len())?;
        if self.medium?.write_protected {
            return Err(DiskError::WriteProtected);
        }
        for (part, address) in bytes.as_chunks().0.chunks(MOST_SECTORS).zip(addresses) {
            self.transfer(&mut |transport| {
                transport.write(address, part)?;
                // On the wires, a card that leaves while it is busy looks like one that is done.
                transport.status()
            })?;
        }
        Ok(())
    }

    fn start(&mut self) -> Result<Medium> {
        self.transport.reset()?;
        let offer = match self.transport.check_interface(INTERFACE)? {
            None => 0,
            Some(echo) if echo & 0xfff == INTERFACE => HIGH_CAPACITY,
            Some(_) => return Err(DiskError::Unsupported),
        };
        let by_sector = self.power_up(offer)? & offer != 0;
        let csd = Csd(self.transport.select()?);
        self.hz = TRANSFER_HZ;
        self.transport.set_rate(self.hz)?;
        Ok(Medium {
            sectors: csd.sectors()?,
            addresses_per_sector: if by_sector { 1 } else { SECTOR_SIZE as u16 },
            write_protected: csd.is_write_protected(),
        })
    }

    /// Returns the OCR register.
    fn power_up(&mut self, offer: u32) -> Result<u32> {
        for _ in 0..POWER_UP_LIMIT_MS {
            let ocr = self.transport.power_up(offer)?;
            if ocr & POWERED_UP != 0 {
                return Ok(ocr);
            }
            self.transport.delay_us(1000);
        }
        Err(DiskError::Timeout)
    }

    /// The card's address for each command of a transfer of `len` bytes.
    fn addresses(&self, sector: u32, len: usize) -> Result<impl Iterator<Item = u32> + use<T>> {
        let medium = self.medium?;
        let scale = u32::from(medium.addresses_per_sector);
        // A card that claims more than its addresses can name must not have them wrap.
        let sectors = medium.sectors.min(if scale == 1 { u32::MAX } else { 1 << 23 });
        let end = u32::try_from(len / SECTOR_SIZE).ok().and_then(|count| count.checked_add(sector));
        let end = end.filter(|&end| end <= sectors && len.is_multiple_of(SECTOR_SIZE));
        let end = end.ok_or(DiskError::OutOfRange)?;
        Ok((sector..end).step_by(MOST_SECTORS).map(move |sector| sector * scale))
    }

    fn transfer(&mut self, attempt: &mut dyn FnMut(&mut T) -> Result) -> Result {
        let mut retries = 0;
        loop {
            let Err(seen) = attempt(&mut self.transport) else { return Ok(()) };
            let error = self.diagnose(seen);
            if matches!(error, DiskError::Removed | DiskError::Timeout) {
                self.medium = Err(error);
            }
            if error != DiskError::Crc || retries == RETRIES {
                return Err(error);
            }
            if retries > 0 {
                self.hz = IDENTIFICATION_HZ.max(self.hz / 2);
                self.transport.set_rate(self.hz)?;
            }
            retries += 1;
        }
    }

    /// Asks the card what lies behind the error that the bus saw.
    fn diagnose(&mut self, seen: DiskError) -> DiskError {
        match (self.transport.status(), seen) {
            (Err(cause @ (DiskError::Removed | DiskError::WriteProtected)), _) => cause,
            // It answers, so it only missed a command.
            (_, DiskError::Removed) => DiskError::Crc,
            _ => seen,
        }
    }
}
