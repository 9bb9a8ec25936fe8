//! `--disk` on QEMU: as the machine's SD card, or through the side channel.

use std::{
    fs::{self, File},
    os::unix::fs::symlink,
    path::Path,
    process::Command,
    time::SystemTime,
};

use anyhow::{Result, ensure};
use freestd_hooks::{DiskError, SECTOR_SIZE};
use freestd_semihost::protocol::DiskRequest;

use crate::disk::{Disk, byte_offset};

/// The unit in which QEMU's card states its size.
const SMALLEST_CARD: u64 = 256 << 10;

/// The reply to `request`; `None` while part of its payload is still to come.
pub(super) fn reply(disk: Option<&Disk>, request: DiskRequest, payload: &[u8]) -> Option<Vec<u8>> {
    let len = |count| usize::from(count) * SECTOR_SIZE;
    let disk = disk.ok_or(DiskError::NoCard);
    let data = match request {
        DiskRequest::Open => disk.map(|disk| disk.sectors.to_le_bytes().into()),
        DiskRequest::Read { sector, count } => {
            let mut buf = vec![0; len(count)];
            disk.and_then(|disk| disk.read(sector, &mut buf)).map(|()| buf)
        }
        DiskRequest::Write { sector, count } => {
            let bytes = payload.get(..len(count))?;
            disk.and_then(|disk| disk.write(sector, bytes)).map(|()| Vec::new())
        }
    };
    let status = DiskError::status(data.as_ref().map(drop).map_err(|&error| error));
    Some([status.to_le_bytes().into(), data.unwrap_or_default()].concat())
}

/// An image in the machine's SD socket. QEMU wants a power of two, so the card is the image and
/// then a file of padding, which a VMDK descriptor joins without copying either.
pub(super) struct SdCard<'a> {
    disk: &'a Disk,
    padding: File,
}

impl<'a> SdCard<'a> {
    /// `dir` is QEMU's working folder. The names there are fixed, so no path needs escaping.
    pub(super) fn insert(disk: &'a Disk, qemu: &mut Command, dir: &Path) -> Result<Self> {
        ensure!(disk.writable, "{} is read-only, which QEMU's card cannot be", disk.path.display());
        let size = byte_offset(disk.sectors);
        let missing = size.next_power_of_two().max(SMALLEST_CARD) - size;
        symlink(&disk.path, dir.join("image"))?;
        let padding = File::create(dir.join("padding"))?;
        padding.set_len(missing)?;
        padding.set_modified(SystemTime::UNIX_EPOCH)?;

        let mut descriptor = String::from(
            "# Disk DescriptorFile\nversion=1\nCID=1\nparentCID=ffffffff\n\
             createType=\"monolithicFlat\"\n",
        );
        for (name, size) in [("image", size), ("padding", missing)] {
            if size != 0 {
                descriptor += &format!("RW {} FLAT \"{name}\" 0\n", size / SECTOR_SIZE as u64);
            }
        }
        fs::write(dir.join("card.vmdk"), descriptor)?;
        qemu.args(["-drive", "if=sd,format=vmdk,file=card.vmdk"]);
        Ok(Self { disk, padding })
    }

    /// Fails if a driver of the program's own wrote to the padding, which is not kept.
    pub(super) fn eject(self) -> Result<()> {
        ensure!(
            self.padding.metadata()?.modified()? == SystemTime::UNIX_EPOCH,
            "the program wrote past the end of {}, and those sectors are lost. QEMU's card is a \
             power of two in size; use an image that is too",
            self.disk.path.display()
        );
        Ok(())
    }
}
