//! Open files.

use core::{error, fmt, result};

use freestd_io::{Error, ErrorKind, Read, Result, Seek, SeekFrom, Write, static_error};
use freestd_time::SystemTime;

use super::{FileTimes, Metadata, Permissions};
use crate::{
    disk::{Volume, volume},
    path::Path,
};

/// How to open a file.
#[derive(Clone, Debug)]
pub struct OpenOptions {
    read: bool,
    write: bool,
    append: bool,
    truncate: bool,
    create: bool,
    create_new: bool,
}

macro_rules! switches {
    ($(#[$doc:meta] $name:ident)*) => {
        /// Options with everything off.
        #[expect(clippy::new_without_default, reason = "as in std")]
        #[must_use]
        pub fn new() -> Self {
            Self { $($name: false),* }
        }

        $(#[$doc]
        pub fn $name(&mut self, $name: bool) -> &mut Self {
            self.$name = $name;
            self
        })*
    };
}

impl OpenOptions {
    switches! {
        /// Whether it can be read.
        read
        /// Whether it can be written.
        write
        /// Whether it can be written, always at its end.
        append
        /// Whether to empty it first.
        truncate
        /// Whether to make it if it is missing.
        create
        /// Whether to make it, and fail if it is already there.
        create_new
    }

    /// Opens the file.
    pub fn open<P: AsRef<Path>>(&self, path: P) -> Result<File> {
        self.check()?;
        volume(path).map(File)
    }

    fn check(&self) -> Result<()> {
        let contradictory = if self.append {
            self.truncate && !self.create_new
        } else {
            !self.write && (self.truncate || self.create || self.create_new)
        };
        if contradictory {
            Err(static_error!(
                InvalidInput,
                "creating or truncating a file requires write or append access"
            ))
        } else if self.read || self.write || self.append {
            Ok(())
        } else {
            Err(static_error!(
                InvalidInput,
                "must specify at least one of read, write, or append access"
            ))
        }
    }
}

/// An open file.
#[derive(Debug)]
pub struct File(Volume);

macro_rules! on_open_file {
    ($(#[$doc:meta] fn $name:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {$(
        #[$doc]
        pub fn $name(&self, $($argument: $type)?) -> $result {
            match self.0 {}
        }
    )*};
}

impl File {
    /// Opens a file to read it.
    pub fn open<P: AsRef<Path>>(path: P) -> Result<File> {
        Self::options().read(true).open(path)
    }

    /// Makes or empties a file, to write it.
    pub fn create<P: AsRef<Path>>(path: P) -> Result<File> {
        Self::options().write(true).create(true).truncate(true).open(path)
    }

    /// Makes a file that is not there yet, to read and write it.
    pub fn create_new<P: AsRef<Path>>(path: P) -> Result<File> {
        Self::options().read(true).write(true).create_new(true).open(path)
    }

    /// The same as [`OpenOptions::new`].
    #[must_use]
    pub fn options() -> OpenOptions {
        OpenOptions::new()
    }

    /// Sets when the file was last written.
    pub fn set_modified(&self, time: SystemTime) -> Result<()> {
        self.set_times(FileTimes::new().set_modified(time))
    }

    on_open_file! {
        /// Returns when the contents and the metadata are on the disk.
        fn sync_all() -> Result<()>;
        /// Returns when the contents are on the disk.
        fn sync_data() -> Result<()>;
        /// Waits for sole use of the file.
        fn lock() -> Result<()>;
        /// Waits until nobody has sole use of the file, and keeps it so.
        fn lock_shared() -> Result<()>;
        /// As [`lock`](Self::lock), but it does not wait.
        fn try_lock() -> result::Result<(), TryLockError>;
        /// As [`lock_shared`](Self::lock_shared), but it does not wait.
        fn try_lock_shared() -> result::Result<(), TryLockError>;
        /// Gives up any lock.
        fn unlock() -> Result<()>;
        /// Cuts the file, or adds zeros to it.
        fn set_len(_size: u64) -> Result<()>;
        /// Facts about the file.
        fn metadata() -> Result<Metadata>;
        /// Another handle, which shares this one's position.
        fn try_clone() -> Result<File>;
        /// Sets what may be done to the file.
        fn set_permissions(_perm: Permissions) -> Result<()>;
        /// Sets the file's times.
        fn set_times(_times: FileTimes) -> Result<()>;
    }
}

macro_rules! streams {
    ($($handle:ty),*) => {$(
        impl Read for $handle {
            fn read(&mut self, _: &mut [u8]) -> Result<usize> {
                match self.0 {}
            }
        }

        impl Write for $handle {
            fn write(&mut self, _: &[u8]) -> Result<usize> {
                match self.0 {}
            }

            fn flush(&mut self) -> Result<()> {
                match self.0 {}
            }
        }

        impl Seek for $handle {
            fn seek(&mut self, _: SeekFrom) -> Result<u64> {
                match self.0 {}
            }
        }
    )*};
}
streams!(File, &File);

#[cfg(target_has_atomic = "ptr")]
impl freestd_io::__SharedStream for File {
    fn stream(&self) -> impl Read + Write + Seek {
        self
    }
}

/// Why a lock could not be had at once.
pub enum TryLockError {
    /// The disk failed.
    Error(Error),
    /// Somebody else has it.
    WouldBlock,
}

impl fmt::Debug for TryLockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error(error) => error.fmt(f),
            Self::WouldBlock => "WouldBlock".fmt(f),
        }
    }
}

impl fmt::Display for TryLockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error(_) => "lock acquisition failed due to I/O error",
            Self::WouldBlock => "lock acquisition failed because the operation would block",
        })
    }
}

impl error::Error for TryLockError {}

impl From<TryLockError> for Error {
    fn from(failure: TryLockError) -> Self {
        match failure {
            TryLockError::Error(error) => error,
            TryLockError::WouldBlock => ErrorKind::WouldBlock.into(),
        }
    }
}
