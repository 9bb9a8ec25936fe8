//! The board's card.

use freestd_fat::{Device, DiskError, Sector};

pub(super) struct Card;

impl Device for Card {
    fn open(&mut self) -> Result<u32, DiskError> {
        freestd_hooks::disk_open()
    }

    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), DiskError> {
        freestd_hooks::disk_read(first, sectors.as_flattened_mut())
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DiskError> {
        freestd_hooks::disk_write(first, sectors.as_flattened())
    }
}
