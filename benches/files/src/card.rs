//! A card in memory that counts its commands, as each library's kind of device.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    sync::{Mutex, MutexGuard},
};

use embedded_sdmmc::{Block, BlockCount, BlockDevice, BlockIdx};
use freestd_fat::{Device, DiskError, Sector};

/// Where the partition starts. embedded-sdmmc needs one.
const START: u32 = 2048;

pub struct State {
    bytes: Vec<u8>,
    pub commands: usize,
}

pub fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { bytes: Vec::new(), commands: 0 });
    STATE.lock().unwrap()
}

/// Puts in a card with one empty partition of `mib`.
pub fn insert(mib: u32) {
    let sectors = mib * 2048;
    state().bytes = vec![0; (START + sectors) as usize * 512];
    freestd_fat::format(&mut Card(START), 1).unwrap();
    let entry = [0, 0x0C, START, sectors].map(u32::to_le_bytes);
    let mbr = &mut state().bytes;
    mbr[446..462].copy_from_slice(entry.as_flattened());
    mbr[510..512].copy_from_slice(&[0x55, 0xAA]);
}

/// The card, from this sector on.
pub struct Card(pub u32);

impl Card {
    fn command(&self, first: u32, transfer: impl FnOnce(&mut [Sector])) {
        let mut state = state();
        state.commands += 1;
        transfer(&mut state.bytes.as_chunks_mut().0[(self.0 + first) as usize..]);
    }
}

impl Device for Card {
    fn open(&mut self) -> Result<u32, DiskError> {
        Ok((state().bytes.len() / 512) as u32 - self.0)
    }

    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), DiskError> {
        self.command(first, |card| sectors.copy_from_slice(&card[..sectors.len()]));
        Ok(())
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DiskError> {
        self.command(first, |card| card[..sectors.len()].copy_from_slice(sectors));
        Ok(())
    }
}

impl BlockDevice for Card {
    type Error = DiskError;

    fn read(&self, blocks: &mut [Block], first: BlockIdx) -> Result<(), DiskError> {
        self.command(first.0, |card| {
            blocks.iter_mut().zip(card).for_each(|(to, from)| to.contents = *from)
        });
        Ok(())
    }

    fn write(&self, blocks: &[Block], first: BlockIdx) -> Result<(), DiskError> {
        self.command(first.0, |card| {
            card.iter_mut().zip(blocks).for_each(|(to, from)| *to = from.contents)
        });
        Ok(())
    }

    fn num_blocks(&self) -> Result<BlockCount, DiskError> {
        Ok(BlockCount(Card(self.0).open()?))
    }
}

/// The partition as the stream of bytes that fatfs needs, through a write-back cache of one sector.
pub struct Stream {
    /// Whether whole sectors go round the cache, many to a command.
    multi: bool,
    position: u64,
    held: Option<u32>,
    is_dirty: bool,
    sector: [Sector; 1],
}

impl Stream {
    pub fn new(multi: bool) -> Self {
        Self { multi, position: 0, held: None, is_dirty: false, sector: [[0; 512]] }
    }

    /// The first sector of a transfer of `len` bytes, if it can go round the cache.
    fn direct(&mut self, len: usize) -> Option<u32> {
        let first = (self.position / 512) as u32;
        if !self.multi || !self.position.is_multiple_of(512) || len < 512 {
            return None;
        } else if self.held.is_some_and(|held| (first..first + len as u32 / 512).contains(&held)) {
            self.flush().unwrap();
            self.held = None;
        }
        self.position += len as u64 / 512 * 512;
        Some(first)
    }

    /// Up to `len` bytes at the position, which are not read if all are to be `replaced`.
    fn cached(&mut self, len: usize, replaced: bool) -> &mut [u8] {
        let (number, within) = ((self.position / 512) as u32, self.position as usize % 512);
        let len = len.min(512 - within);
        if self.held != Some(number) {
            self.flush().unwrap();
            if !replaced || len < 512 {
                Device::read(&mut Card(START), number, &mut self.sector).unwrap();
            }
            self.held = Some(number);
        }
        self.position += len as u64;
        self.is_dirty |= replaced;
        &mut self.sector[0][within..][..len]
    }
}

impl Read for Stream {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        if let Some(first) = self.direct(buf.len()) {
            Device::read(&mut Card(START), first, buf.as_chunks_mut().0).unwrap();
            return Ok(buf.len() / 512 * 512);
        }
        (&*self.cached(buf.len(), false)).read(buf)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(first) = self.direct(bytes.len()) {
            Device::write(&mut Card(START), first, bytes.as_chunks().0).unwrap();
            return Ok(bytes.len() / 512 * 512);
        }
        self.cached(bytes.len(), true).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let (true, Some(held)) = (std::mem::take(&mut self.is_dirty), self.held) {
            Device::write(&mut Card(START), held, &self.sector).unwrap();
        }
        Ok(())
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(by) => self.position.strict_add_signed(by),
            SeekFrom::End(by) => {
                (u64::from(Card(START).open().unwrap()) * 512).strict_add_signed(by)
            }
        };
        Ok(self.position)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.flush().unwrap();
    }
}
