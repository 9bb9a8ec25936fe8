//! Facts about files.

use core::fmt;

use freestd_io::Result;
use freestd_time::{SystemTime, UNIX_EPOCH};

/// Facts about a file or directory.
#[derive(Clone)]
pub struct Metadata(pub(super) freestd_fat::Metadata);

#[expect(clippy::len_without_is_empty, reason = "as in std")]
impl Metadata {
    /// What it is.
    #[must_use]
    pub fn file_type(&self) -> FileType {
        FileType { is_dir: self.0.is_dir() }
    }

    /// Whether it is a directory.
    #[must_use]
    pub fn is_dir(&self) -> bool {
        self.file_type().is_dir()
    }

    /// Whether it is a file.
    #[must_use]
    pub fn is_file(&self) -> bool {
        self.file_type().is_file()
    }

    /// Whether it is a symbolic link.
    #[must_use]
    pub fn is_symlink(&self) -> bool {
        self.file_type().is_symlink()
    }

    /// Its size in bytes.
    #[must_use]
    pub fn len(&self) -> u64 {
        self.0.size().into()
    }

    /// What may be done to it.
    #[must_use]
    pub fn permissions(&self) -> Permissions {
        Permissions { readonly: self.0.is_read_only() }
    }

    /// When it was last written.
    pub fn modified(&self) -> Result<SystemTime> {
        Ok(UNIX_EPOCH + self.0.modified())
    }

    /// When it was last read.
    pub fn accessed(&self) -> Result<SystemTime> {
        Ok(UNIX_EPOCH + self.0.accessed())
    }

    /// When it was made.
    pub fn created(&self) -> Result<SystemTime> {
        Ok(UNIX_EPOCH + self.0.created())
    }
}

impl fmt::Debug for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metadata")
            .field("file_type", &self.file_type())
            .field("permissions", &self.permissions())
            .field("len", &self.len())
            .field("modified", &(UNIX_EPOCH + self.0.modified()))
            .field("accessed", &(UNIX_EPOCH + self.0.accessed()))
            .field("created", &(UNIX_EPOCH + self.0.created()))
            .finish_non_exhaustive()
    }
}

/// Whether something is a file or a directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType {
    is_dir: bool,
}

impl FileType {
    /// Whether it is a directory.
    #[must_use]
    pub fn is_dir(&self) -> bool {
        self.is_dir
    }

    /// Whether it is a file.
    #[must_use]
    pub fn is_file(&self) -> bool {
        !self.is_dir
    }

    /// Always false: a board has no symbolic links.
    #[must_use]
    pub fn is_symlink(&self) -> bool {
        false
    }
}

/// What may be done to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions {
    readonly: bool,
}

impl Permissions {
    /// Whether writing is refused.
    #[must_use]
    pub fn readonly(&self) -> bool {
        self.readonly
    }

    /// Changes this value only; [`set_permissions`](super::set_permissions) applies it.
    pub fn set_readonly(&mut self, readonly: bool) {
        self.readonly = readonly;
    }
}

/// Times to give a file. Those that are not set stay as they are.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct FileTimes {
    pub(super) accessed: Option<SystemTime>,
    pub(super) modified: Option<SystemTime>,
}

impl FileTimes {
    /// No times.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets when the file was last read.
    pub fn set_accessed(mut self, t: SystemTime) -> Self {
        self.accessed = Some(t);
        self
    }

    /// Sets when the file was last written.
    pub fn set_modified(mut self, t: SystemTime) -> Self {
        self.modified = Some(t);
        self
    }
}
