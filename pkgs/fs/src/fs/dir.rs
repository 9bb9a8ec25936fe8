//! Directories.

use alloc::vec::Vec;
use core::fmt;

use freestd_fat::Listing;
use freestd_io::{ErrorKind, Result};

use super::{FileType, Metadata};
use crate::{
    directories::resolve,
    disk::{Volume, lock, to_io, with_path},
    os_str::OsString,
    path::{Path, PathBuf},
};

/// How to make a directory.
#[derive(Debug)]
pub struct DirBuilder {
    recursive: bool,
}

impl DirBuilder {
    /// One that makes only the last directory of a path.
    #[expect(clippy::new_without_default, reason = "as in std")]
    #[must_use]
    pub fn new() -> Self {
        Self { recursive: false }
    }

    /// Whether to make missing parents too, and to accept a directory that is already there.
    pub fn recursive(&mut self, recursive: bool) -> &mut Self {
        self.recursive = recursive;
        self
    }

    /// Makes the directory.
    pub fn create<P: AsRef<Path>>(&self, path: P) -> Result<()> {
        let path = path.as_ref();
        if self.recursive { create_all(path) } else { with_path(path, Volume::create_dir) }
    }
}

fn create_all(path: &Path) -> Result<()> {
    let create = |dir: &Path| match with_path(dir, Volume::create_dir) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && dir.is_dir() => Ok(()),
        result => result,
    };
    let mut missing = Vec::new();
    // The empty path is the parent of a bare file name, and programs make it without looking.
    for dir in path.ancestors().take_while(|dir| !dir.as_os_str().is_empty()) {
        match create(dir) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::NotFound => missing.push(dir),
            Err(error) => return Err(error),
        }
    }
    missing.into_iter().rev().try_for_each(create)
}

/// The entries of a directory, without `.` and `..`.
pub struct ReadDir {
    path: PathBuf,
    /// The same directory, whatever the current one becomes.
    absolute: PathBuf,
    /// `None` after the last entry, or an error.
    listing: Option<Listing>,
}

impl ReadDir {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut disk = lock();
        let (volume, _) = disk.parts();
        let absolute = resolve(volume, path)?;
        let listing = volume.open_listing(&absolute).map_err(to_io)?;
        let absolute = Path::new("/").join(Path::from_bytes(&absolute));
        Ok(Self { path: path.into(), absolute, listing: Some(listing) })
    }

    fn close(&mut self) {
        if let Some(listing) = self.listing.take() {
            lock().parts().0.close_listing(listing);
        }
    }
}

impl Iterator for ReadDir {
    type Item = Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        let (listing, mut disk) = (self.listing.as_mut()?, lock());
        let (next, version) = (disk.parts().0.next_entry(listing), disk.version);
        drop(disk);
        if !matches!(next, Ok(Some(_))) {
            self.close();
        }
        Some(next.map_err(to_io).transpose()?.map(|(name, metadata)| DirEntry {
            path: self.path.join(&name),
            absolute: self.absolute.join(&name),
            metadata: Metadata(metadata),
            version,
        }))
    }
}

impl Drop for ReadDir {
    fn drop(&mut self) {
        self.close();
    }
}

impl fmt::Debug for ReadDir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadDir").field(&self.path).finish()
    }
}

/// One entry of a directory.
pub struct DirEntry {
    path: PathBuf,
    absolute: PathBuf,
    metadata: Metadata,
    /// The disk's version when `metadata` was read.
    version: u32,
}

impl DirEntry {
    /// The directory's path, joined with the entry's name.
    #[must_use]
    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    /// The entry's name.
    #[must_use]
    pub fn file_name(&self) -> OsString {
        self.path.file_name().unwrap_or_default().into()
    }

    /// Facts about the entry. It needs no look-up unless the disk has been changed since.
    pub fn metadata(&self) -> Result<Metadata> {
        let is_current = lock().version == self.version;
        if is_current { Ok(self.metadata.clone()) } else { super::metadata(&self.absolute) }
    }

    /// What the entry is.
    pub fn file_type(&self) -> Result<FileType> {
        Ok(self.metadata.file_type())
    }
}

impl fmt::Debug for DirEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DirEntry").field(&self.path).finish()
    }
}
