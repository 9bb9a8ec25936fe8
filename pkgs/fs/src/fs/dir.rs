//! Directories.

use freestd_io::Result;

use super::{FileType, Metadata};
use crate::{
    disk::{Volume, volume},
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
        // This is the parent of a bare file name, and programs make it without looking.
        if self.recursive && path.as_ref().as_os_str().is_empty() {
            return Ok(());
        }
        match volume(path)? {}
    }
}

/// The entries of a directory, without `.` and `..`.
#[derive(Debug)]
pub struct ReadDir(Volume);

impl Iterator for ReadDir {
    type Item = Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0 {}
    }
}

/// One entry of a directory.
#[derive(Debug)]
pub struct DirEntry(Volume);

impl DirEntry {
    /// The directory's path, joined with the entry's name.
    #[must_use]
    pub fn path(&self) -> PathBuf {
        match self.0 {}
    }

    /// The entry's name.
    #[must_use]
    pub fn file_name(&self) -> OsString {
        match self.0 {}
    }

    /// Facts about the entry.
    pub fn metadata(&self) -> Result<Metadata> {
        match self.0 {}
    }

    /// What the entry is.
    pub fn file_type(&self) -> Result<FileType> {
        match self.0 {}
    }
}
