//! The disk hooks' imports.

use anyhow::Result;
use freestd_hooks::{DiskError, SECTOR_SIZE};
use wasmi::{Caller, Error, Linker};

use super::{Host, buffer};
use crate::disk::Disk;

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    let bytes = |count: u32| count.saturating_mul(SECTOR_SIZE as u32);
    linker
        .func_wrap("freestd", "disk_open", |call: Caller<Host>, at| {
            with_disk(call, at, 4, |disk, sectors| {
                sectors.copy_from_slice(&disk.sectors.to_le_bytes());
                Ok(())
            })
        })?
        .func_wrap("freestd", "disk_read", move |call: Caller<Host>, sector, at, count| {
            with_disk(call, at, bytes(count), |disk, buf| disk.read(sector, buf))
        })?
        .func_wrap("freestd", "disk_write", move |call: Caller<Host>, sector, at, count| {
            with_disk(call, at, bytes(count), |disk, bytes| disk.write(sector, bytes))
        })?;
    Ok(())
}

/// Gives `access` the disk and `len` bytes of the module's memory, and returns the hook's status.
fn with_disk(
    mut call: Caller<Host>,
    at: u32,
    len: u32,
    access: impl FnOnce(&Disk, &mut [u8]) -> Result<(), DiskError>,
) -> Result<u32, Error> {
    let (bytes, host) = buffer(&mut call, at, len)?;
    let disk = host.disk.as_ref().ok_or(DiskError::NoCard);
    Ok(DiskError::status(disk.and_then(|disk| access(disk, bytes))))
}
