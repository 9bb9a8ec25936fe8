//! FAT12, FAT16 and FAT32.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod device;
mod error;
mod format;

pub use device::{Device, DeviceError, RamDisk, SECTOR_SIZE, Sector};
pub use error::{Damage, Error, Result};
pub use format::format;
