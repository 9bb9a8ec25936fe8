//! What can go wrong.

use core::{error, fmt, result};

use crate::DiskError;

/// The result of an operation on a volume.
pub type Result<T, E = Error> = result::Result<T, E>;

/// Why an operation failed. For a path, it is the cause that Linux gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The device failed. Unless it is only write-protected, what was not synced is lost.
    Device(DiskError),
    /// The file was opened before the disk was ejected, or failed.
    Stale,
    /// The volume contradicts itself.
    Damaged(Damage),
    /// The device holds no FAT volume.
    NotFat,
    /// The volume is exFAT.
    ExFat,
    /// The device has a GUID partition table.
    Gpt,
    /// The device is too small to format.
    TooSmall,
    /// No cluster is free, or the directory can have no more entries.
    Full,
    /// The file would reach 4 GiB.
    FileTooLarge,
    /// Nothing has that path.
    NotFound,
    /// Something has that path.
    AlreadyExists,
    /// A directory was needed.
    NotADirectory,
    /// A file was needed.
    IsADirectory,
    /// The directory has entries.
    NotEmpty,
    /// The file is marked read-only.
    ReadOnly,
    /// FAT cannot store the name, or a directory would be moved into itself.
    Invalid,
    /// A name has over 255 UTF-16 units, or a path over 4,095 bytes.
    NameTooLong,
    /// The root, `.` and `..` cannot be moved or removed.
    Busy,
}

/// How a volume is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The boot sector's sizes do not fit each other or the device.
    Geometry,
    /// A chain of clusters comes back to itself.
    ClusterLoop,
    /// A chain leads to a cluster that is free, bad or outside the volume.
    BrokenChain,
    /// A file or directory has a size that its clusters cannot hold.
    Size,
    /// A directory is inside itself.
    DirectoryLoop,
}

impl Error {
    /// The cause, in words.
    #[must_use]
    pub const fn text(self) -> &'static str {
        match self {
            Self::Device(error) => error.message(),
            Self::Stale => "the disk was ejected or restarted while the file was open",
            Self::Damaged(Damage::Geometry) => "damaged volume: impossible size in the boot sector",
            Self::Damaged(Damage::ClusterLoop) => "damaged volume: cluster loop",
            Self::Damaged(Damage::BrokenChain) => "damaged volume: broken cluster chain",
            Self::Damaged(Damage::Size) => "damaged volume: impossible file size",
            Self::Damaged(Damage::DirectoryLoop) => "damaged volume: directory loop",
            Self::NotFat => "the disk has no FAT volume",
            Self::ExFat => "the disk is exFAT, not FAT12, FAT16 or FAT32",
            Self::Gpt => "the disk has a GPT, not an MBR",
            Self::TooSmall => "a disk needs at least 4 KiB",
            Self::Full => "the volume or directory is full",
            Self::FileTooLarge => "a file must be under 4 GiB",
            Self::NotFound => "no such file or directory",
            Self::AlreadyExists => "the name is taken",
            Self::NotADirectory => "not a directory",
            Self::IsADirectory => "is a directory",
            Self::NotEmpty => "the directory is not empty",
            Self::ReadOnly => "the file is read-only",
            Self::Invalid => "invalid name or destination",
            Self::NameTooLong => "the name is too long",
            Self::Busy => "the directory is in use",
        }
    }
}

impl From<DiskError> for Error {
    fn from(error: DiskError) -> Self {
        Self::Device(error)
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Self {
        Self::Damaged(damage)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl error::Error for Error {}
