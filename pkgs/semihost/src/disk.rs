//! The disk hooks of a board that has no card: the runner reads and writes its image.

use freestd_hooks::{DiskError, SECTOR_SIZE};

use crate::{
    Runner,
    protocol::{DiskRequest, Request},
};

/// The bytes of one request.
const MOST: usize = u8::MAX as usize * SECTOR_SIZE;

/// The hook `disk_open`.
pub fn open() -> Result<u32, DiskError> {
    let mut sectors = [0; 4];
    ask(DiskRequest::Open, &[], &mut sectors).map(|()| u32::from_le_bytes(sectors))
}

/// The most sectors that a real driver should use. An emulated card can state only some sizes, so
/// it may claim more than its image has, and a volume made to fill it would not fit in the file.
pub fn limit() -> u32 {
    open().unwrap_or(u32::MAX)
}

/// The hook `disk_read`.
pub fn read(mut sector: u32, buf: &mut [u8]) -> Result<(), DiskError> {
    for part in buf.chunks_mut(MOST) {
        let count = (part.len() / SECTOR_SIZE) as u8;
        ask(DiskRequest::Read { sector, count }, &[], part)?;
        sector += u32::from(count);
    }
    Ok(())
}

/// The hook `disk_write`.
pub fn write(mut sector: u32, bytes: &[u8]) -> Result<(), DiskError> {
    for part in bytes.chunks(MOST) {
        let count = (part.len() / SECTOR_SIZE) as u8;
        ask(DiskRequest::Write { sector, count }, part, &mut [])?;
        sector += u32::from(count);
    }
    Ok(())
}

fn ask(request: DiskRequest, payload: &[u8], answer: &mut [u8]) -> Result<(), DiskError> {
    let runner = Runner::attached().ok_or(DiskError::NoCard)?;
    // This is a few instructions however long the data is, since time stands still in a call.
    critical_section::with(|_| {
        DiskError::check(runner.exchange(Request::Disk(request), payload))?;
        runner.receive(answer);
        Ok(())
    })
}
