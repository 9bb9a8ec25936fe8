//! The volume's errors as std's. Where Linux has a number that names the cause, they have it too.

use freestd_fat::{Damage, DiskError, Error as Cause};
use freestd_io::{Error, os_error, static_error};

pub(crate) fn to_io(cause: Cause) -> Error {
    macro_rules! table {
        ($($name:ident $(($inner:path))? => $outcome:tt,)*) => {
            match cause {
                $(Cause::$name $(($inner))? => table!(@ $outcome, Cause::$name $(($inner))?),)*
            }
        };
        (@ $code:literal, $cause:expr) => { os_error!($code) };
        (@ $kind:ident, $cause:expr) => { static_error!($kind, $cause.text()) };
    }
    table! {
        NotFound => 2,
        ReadOnly => 13,
        Busy => 16,
        AlreadyExists => 17,
        NotADirectory => 20,
        IsADirectory => 21,
        Invalid => 22,
        FileTooLarge => 27,
        Full => 28,
        NameTooLong => 36,
        NotEmpty => 39,
        Stale => StaleNetworkFileHandle,
        NotFat => InvalidData,
        ExFat => Unsupported,
        Gpt => Unsupported,
        TooSmall => InvalidInput,
        Damaged(Damage::Geometry) => InvalidData,
        Damaged(Damage::ClusterLoop) => InvalidData,
        Damaged(Damage::BrokenChain) => InvalidData,
        Damaged(Damage::Size) => InvalidData,
        Damaged(Damage::DirectoryLoop) => InvalidData,
        // Not `NotFound`, which would tell a program that its file is missing.
        Device(DiskError::NoCard) => Unsupported,
        Device(DiskError::Unsupported) => Unsupported,
        Device(DiskError::Removed) => NotConnected,
        Device(DiskError::WriteProtected) => ReadOnlyFilesystem,
        Device(DiskError::Timeout) => TimedOut,
        Device(DiskError::BusTaken) => ResourceBusy,
        Device(DiskError::Crc) => Other,
        Device(DiskError::OutOfRange) => Other,
        Device(DiskError::Io) => Other,
    }
}
