//! The disk hooks, which the host supplies.

use freestd_hooks::{DiskError, SECTOR_SIZE};

#[link(wasm_import_module = "freestd")]
unsafe extern "C" {
    safe fn disk_open(sectors: &mut u32) -> u32;
    fn disk_read(sector: u32, buf: *mut u8, count: usize) -> u32;
    fn disk_write(sector: u32, bytes: *const u8, count: usize) -> u32;
}

freestd_hooks::board! {
    disk_open: || {
        let mut sectors = 0;
        DiskError::check(disk_open(&mut sectors)).map(|()| sectors)
    },
    disk_read: |sector, buf| {
        // SAFETY: the host writes only the sectors that it is given.
        DiskError::check(unsafe { disk_read(sector, buf.as_mut_ptr(), buf.len() / SECTOR_SIZE) })
    },
    disk_write: |sector, bytes| {
        // SAFETY: the host reads only the sectors that it is given.
        DiskError::check(unsafe { disk_write(sector, bytes.as_ptr(), bytes.len() / SECTOR_SIZE) })
    },
}
