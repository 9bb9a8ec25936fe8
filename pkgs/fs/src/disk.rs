//! The one way from `fs` to a disk.
//!
//! There is no disk, so a `Volume` cannot exist, and nor can the files and directory entries that
//! hold one. The compiler therefore drops all code that would use them.

use freestd_io::{Result, static_error};

use crate::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Volume {}

/// The volume that holds `path`.
#[inline]
pub(crate) fn volume(_path: impl AsRef<Path>) -> Result<Volume> {
    Err(static_error!(Unsupported, "no disk is attached"))
}

/// The directory that relative paths start from.
pub fn current_dir() -> PathBuf {
    "/".into()
}

/// Makes relative paths start from `path`.
pub fn set_current_dir<P: AsRef<Path>>(path: P) -> Result<()> {
    match volume(path)? {}
}
