//! Files and directories. With no disk, each call fails with an error that says so.

mod dir;
mod file;
mod metadata;

use alloc::{string::String, vec::Vec};

pub use dir::{DirBuilder, DirEntry, ReadDir};
pub use file::{File, OpenOptions, TryLockError};
use freestd_io::{self as io, Read, Result, Write};
pub use metadata::{FileTimes, FileType, Metadata, Permissions};

use crate::{
    disk::volume,
    path::{Path, PathBuf},
};

/// All of a file.
pub fn read<P: AsRef<Path>>(path: P) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// All of a file of UTF-8.
pub fn read_to_string<P: AsRef<Path>>(path: P) -> Result<String> {
    io::read_to_string(File::open(path)?)
}

/// Makes or replaces a file.
pub fn write<P: AsRef<Path>, C: AsRef<[u8]>>(path: P, contents: C) -> Result<()> {
    File::create(path)?.write_all(contents.as_ref())
}

/// Makes a directory.
pub fn create_dir<P: AsRef<Path>>(path: P) -> Result<()> {
    DirBuilder::new().create(path)
}

/// Makes a directory and any that are missing above it.
pub fn create_dir_all<P: AsRef<Path>>(path: P) -> Result<()> {
    DirBuilder::new().recursive(true).create(path)
}

/// Sets what may be done to a file.
pub fn set_permissions<P: AsRef<Path>>(path: P, _perm: Permissions) -> Result<()> {
    match volume(path)? {}
}

macro_rules! on_volume {
    ($($(#[$attribute:meta])* fn $name:ident($path:ident $(, $other:ident: $type:ident)?) -> $value:ty;)*) => {$(
        $(#[$attribute])*
        pub fn $name<P: AsRef<Path> $(, $type: AsRef<Path>)?>($path: P $(, $other: $type)?) -> Result<$value> {
            $(volume($other)?;)?
            match volume($path)? {}
        }
    )*};
}

on_volume! {
    /// The absolute path, with no `.`, `..` or link in it.
    fn canonicalize(path) -> PathBuf;
    /// Whether something is there.
    fn exists(path) -> bool;
    /// Facts about what is there.
    fn metadata(path) -> Metadata;
    /// As [`metadata()`], but about a link itself.
    fn symlink_metadata(path) -> Metadata;
    /// The entries of a directory.
    fn read_dir(path) -> ReadDir;
    /// Where a symbolic link points.
    fn read_link(path) -> PathBuf;
    /// Removes an empty directory.
    fn remove_dir(path) -> ();
    /// Removes a directory and all that is in it.
    fn remove_dir_all(path) -> ();
    /// Removes a file.
    fn remove_file(path) -> ();
    /// Copies a file, and returns its size.
    fn copy(from, to: Q) -> u64;
    /// Moves a file or directory.
    fn rename(from, to: Q) -> ();
    /// Gives a file another name.
    fn hard_link(original, link: Q) -> ();
    /// Makes a symbolic link.
    #[deprecated = "std has deprecated it"]
    fn soft_link(original, link: Q) -> ();
}
