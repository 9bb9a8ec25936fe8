//! Finding the volume on a device, and where its parts are.

use crate::{Damage, Error, Result, SECTOR_SIZE, Sector, le16, le32};

/// The shape of a volume. Sectors are of 512 bytes, and count from the start of the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Geometry {
    /// 12, 16 or 32.
    pub fat_bits: u32,
    /// Where the volume starts: 0 if there is no partition table.
    pub first_sector: u32,
    /// The size of the volume.
    pub sectors: u32,
    /// The size of the unit in which files grow.
    pub sectors_per_cluster: u32,
    /// How many of those there are.
    pub clusters: u32,
    /// Where the first allocation table in use starts.
    pub fat_start: u32,
    /// The size of an allocation table.
    pub fat_sectors: u32,
    /// How many copies of the table are kept up to date.
    pub fats: u32,
    /// The size of the root directory, in entries of 32 bytes. It is 0 on FAT32, whose root grows.
    pub root_entries: u32,
    /// The root directory's first cluster on FAT32, and otherwise 0.
    pub root_cluster: u32,
    /// Where cluster 2, the first, starts.
    pub data_start: u32,
    pub(crate) root_start: u32,
    /// FAT32's sector of hints, or 0.
    pub(crate) info_sector: u32,
    /// The base-2 logarithm of a cluster's bytes: Cortex-M0 cannot divide.
    pub(crate) cluster_shift: u32,
}

impl Geometry {
    /// The bytes in a cluster.
    #[must_use]
    pub fn cluster_size(&self) -> u32 {
        1 << self.cluster_shift
    }

    pub(crate) fn has_cluster(&self, cluster: u32) -> bool {
        cluster.wrapping_sub(2) < self.clusters
    }

    pub(crate) fn sector_of(&self, cluster: u32) -> u32 {
        self.data_start + (cluster - 2) * self.sectors_per_cluster
    }

    /// How many clusters a file of `size` bytes has.
    pub(crate) fn clusters_for(&self, size: u32) -> u32 {
        size.checked_sub(1).map_or(0, |last| (last >> self.cluster_shift) + 1)
    }

    /// Reads the boot sector of a volume that starts at `first_sector` and has `room` sectors.
    pub(crate) fn parse(boot: &Sector, first_sector: u32, room: u32) -> Result<Self> {
        let (sector_size, per_cluster) = (le16(boot, 11), u32::from(boot[13]));
        if &boot[3..11] == b"EXFAT   " {
            return Err(Error::ExFat);
        } else if !matches!((sector_size, boot[21]), (512 | 1024 | 2048 | 4096, 0xF0 | 0xF8..))
            || &boot[3..7] == b"NTFS"
        {
            let claims_to_be_fat = &boot[54..57] == b"FAT" || &boot[82..85] == b"FAT";
            return Err(if claims_to_be_fat { Damage::Geometry.into() } else { Error::NotFat });
        }
        let scale = sector_size / SECTOR_SIZE as u32;
        let narrow_or_wide = |narrow, wide| match le16(boot, narrow) {
            0 => le32(boot, wide).saturating_mul(scale),
            count => count * scale,
        };
        let (sectors, fat_sectors) = (narrow_or_wide(19, 32), narrow_or_wide(22, 36));
        let (reserved, fats) = (le16(boot, 14) * scale, u32::from(boot[16]));
        let root_entries = le16(boot, 17);
        let root_sectors = (root_entries * 32).next_multiple_of(sector_size) / SECTOR_SIZE as u32;
        let root_offset = fat_sectors.saturating_mul(fats).saturating_add(reserved);
        let data_offset = root_offset.saturating_add(root_sectors);
        let fits = sectors <= room && data_offset < sectors;
        if !fits || reserved == 0 || fats == 0 || !per_cluster.is_power_of_two() {
            return Err(Damage::Geometry.into());
        }
        let sectors_per_cluster = per_cluster * scale;
        let clusters = (sectors - data_offset) >> sectors_per_cluster.ilog2();
        let mut geometry = Self {
            fat_bits: if clusters < 4085 { 12 } else { 16 },
            first_sector,
            sectors,
            sectors_per_cluster,
            clusters,
            fat_start: first_sector + reserved,
            fat_sectors,
            fats,
            root_entries,
            root_cluster: 0,
            data_start: first_sector + data_offset,
            root_start: first_sector + root_offset,
            info_sector: 0,
            cluster_shift: sectors_per_cluster.ilog2() + SECTOR_SIZE.ilog2(),
        };
        // As on Linux, this decides and the count does not: mkfs.fat makes FAT32 of any size.
        if le16(boot, 22) == 0 {
            geometry.add_fat32(boot, scale)?;
        }
        geometry.is_sound().then_some(geometry).ok_or(Damage::Geometry.into())
    }

    fn add_fat32(&mut self, boot: &Sector, scale: u32) -> Result<()> {
        const NOT_MIRRORED: u8 = 0x80;
        (self.fat_bits, self.root_cluster) = (32, le32(boot, 44));
        let info = le16(boot, 48) * scale;
        if (1..self.fat_start - self.first_sector).contains(&info) {
            self.info_sector = self.first_sector + info;
        }
        if boot[40] & NOT_MIRRORED != 0 {
            let active = u32::from(boot[40] & 15);
            if active >= self.fats {
                return Err(Damage::Geometry.into());
            }
            (self.fat_start, self.fats) = (self.fat_start + active * self.fat_sectors, 1);
        }
        Ok(())
    }

    fn is_sound(&self) -> bool {
        let has_root = match self.fat_bits {
            32 => self.has_cluster(self.root_cluster),
            _ => self.root_entries != 0,
        };
        has_root
            && (1..self.entry_mask() - 9).contains(&self.clusters)
            && ((self.clusters + 2) * (self.fat_bits / 4)).div_ceil(1024) <= self.fat_sectors
    }

    /// The bits of a table entry. All of them set is the end of a chain.
    pub(crate) fn entry_mask(&self) -> u32 {
        (1 << self.fat_bits.min(28)) - 1
    }
}

/// Finds the first FAT volume in the MBR's partitions, or else at the start of the device.
pub(crate) fn find(
    device_sectors: u32,
    mut read: impl FnMut(u32, &mut Sector) -> Result<()>,
    buffer: &mut Sector,
) -> Result<Geometry> {
    const PROTECTIVE: u8 = 0xEE;
    if device_sectors == 0 {
        return Err(Error::NotFat);
    }
    read(0, buffer)?;
    let mut outcome = Geometry::parse(buffer, 0, device_sectors);
    let mut table = [[0; 16]; 4];
    table.as_flattened_mut().copy_from_slice(&buffer[446..510]);
    if buffer[510..] != [0x55, 0xAA] || table.iter().any(|partition| partition[0] & 0x7F != 0) {
        return outcome;
    }
    for partition in &table {
        let (kind, first) = (partition[4], le32(partition, 8));
        let found = if kind == PROTECTIVE {
            Err(Error::Gpt)
        } else if kind == 0 || first == 0 {
            continue;
        } else if first >= device_sectors {
            Err(Damage::Geometry.into())
        } else {
            read(first, buffer)?;
            Geometry::parse(buffer, first, le32(partition, 12).min(device_sectors - first))
        };
        if found.is_ok() {
            return found;
        } else if outcome == Err(Error::NotFat) {
            outcome = found;
        }
    }
    outcome
}
