//! Making an empty volume.

use crate::{Device, Error, Result, SECTOR_SIZE, Sector, put};

const MIB: u32 = 2048;
const MEDIA: u8 = 0xF8;
const INFO_SECTOR: u32 = 1;
const BACKUP_BOOT_SECTOR: u32 = 6;

/// Erases `device`, and makes all of it one empty volume with no partition table.
///
/// That is FAT12 up to 15 MiB, FAT16 up to 512 MiB, and FAT32 above. Computers tell volumes apart by
/// `serial`.
pub fn format(device: &mut impl Device, serial: u32) -> Result<()> {
    let plan = Plan::new(device.open()?).ok_or(Error::TooSmall)?;
    let root_cluster = if plan.bits == 32 { plan.cluster } else { 0 };
    let blank = plan.data_start() + root_cluster;
    // The old boot sector goes first and the new one comes last, so half a volume never mounts.
    let mut buffer = [[0; SECTOR_SIZE]; 2];
    for first in (0..blank).step_by(buffer.len()) {
        device.write(first, &buffer[..buffer.len().min((blank - first) as usize)])?;
    }
    let mut write = |fill: &dyn Fn(&mut Sector), places: [u32; 2]| {
        buffer[0].fill(0);
        fill(&mut buffer[0]);
        places.into_iter().try_for_each(|place| device.write(place, &buffer[..1]))
    };
    write(&|sector| plan.table_head(sector), [plan.reserved, plan.reserved + plan.table])?;
    let mut backup = 0;
    if plan.bits == 32 {
        backup = BACKUP_BOOT_SECTOR;
        write(&|sector| plan.info(sector), [backup + INFO_SECTOR, INFO_SECTOR])?;
    }
    Ok(write(&|sector| plan.boot(sector, serial), [backup, 0])?)
}

/// The parts of a volume, in sectors.
struct Plan {
    bits: u32,
    total: u32,
    cluster: u32,
    reserved: u32,
    table: u32,
    root: u32,
}

impl Plan {
    fn new(total: u32) -> Option<Self> {
        let (bits, most_clusters, least_cluster) = match total.div_ceil(MIB) {
            // FAT12 has under 4,085 clusters and FAT16 at least that many: readers go by that.
            0..=15 => (12, 4096, 1),
            16..=512 => (16, 32_768, 4),
            _ => (32, 1 << 21, 8),
        };
        let cluster = total.div_ceil(most_clusters).next_power_of_two().clamp(least_cluster, 64);
        let entries = total / cluster + 2;
        let table = (entries * (bits / 4)).div_ceil(2 * SECTOR_SIZE as u32);
        let (reserved, root) = if bits == 32 { (32, 0) } else { (1, (total / 32).clamp(1, 32)) };
        let mut plan = Self { bits, total, cluster, reserved, table, root };
        // Clusters that line up with a card's flash pages are quicker to write.
        plan.reserved += plan.data_start().wrapping_neg() & (cluster - 1);
        (total >= 8).then_some(plan)
    }

    fn data_start(&self) -> u32 {
        self.reserved + 2 * self.table + self.root
    }

    /// The two reserved entries, and on FAT32 the root directory's.
    fn table_head(&self, sector: &mut Sector) {
        match self.bits {
            32 => put(sector, 0, [0x0FFF_FFFF_u32.to_le_bytes(); 3].as_flattened()),
            bits => sector[..bits as usize / 4].fill(0xFF),
        }
        sector[0] = MEDIA;
    }

    fn info(&self, sector: &mut Sector) {
        let free = (self.total - self.data_start()) / self.cluster - 1;
        put(sector, 0, b"RRaA");
        put(sector, 484, b"rrAa");
        put(sector, 488, &free.to_le_bytes());
        put(sector, 492, &[2]);
        put(sector, 510, &[0x55, 0xAA]);
    }

    fn boot(&self, sector: &mut Sector, serial: u32) {
        let mut put16 = |at, value: u32| put(sector, at, &(value as u16).to_le_bytes());
        put16(11, SECTOR_SIZE as u32);
        put16(14, self.reserved);
        put16(17, self.root * 16);
        // A track of 32 sectors and 64 heads: unused, but some systems refuse zeros.
        put16(24, 32);
        put16(26, 64);
        put16(510, 0xAA55);
        let (tail, name) = if self.bits == 32 {
            put16(44, 2);
            put16(48, INFO_SECTOR);
            put16(50, BACKUP_BOOT_SECTOR);
            put(sector, 36, &self.table.to_le_bytes());
            (64, b"32")
        } else {
            put16(22, self.table);
            (36, if self.bits == 16 { b"16" } else { b"12" })
        };
        match u16::try_from(self.total) {
            Ok(total) => put(sector, 19, &total.to_le_bytes()),
            Err(_) => put(sector, 32, &self.total.to_le_bytes()),
        }
        put(sector, 0, b"\xEB\x58\x90MSWIN4.1");
        (sector[13], sector[16], sector[21]) = (self.cluster as u8, 2, MEDIA);
        put(sector, tail, &[0x80, 0, 0x29]);
        put(sector, tail + 3, &serial.to_le_bytes());
        put(sector, tail + 7, b"NO NAME    FAT     ");
        put(sector, tail + 21, name);
        // Where the jump lands: `int 18h` tells a PC to boot from something else.
        put(sector, 0x5A, &[0xCD, 0x18]);
    }
}
