//! What every call shares: its arguments and its result.

use core::{
    ffi::{CStr, c_char},
    marker::PhantomData,
};
use std::{io, io::ErrorKind, path::Path, vec::Vec};

/// Linux's number for an error. `c/errors.c` gives the library's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Errno(pub(crate) u8);

pub(crate) type Result<T = ()> = core::result::Result<T, Errno>;

pub(crate) const EPERM: Errno = Errno(1);
const EIO: Errno = Errno(5);
pub(crate) const EBADF: Errno = Errno(9);
pub(crate) const EAGAIN: Errno = Errno(11);
pub(crate) const ENOMEM: Errno = Errno(12);
pub(crate) const EACCES: Errno = Errno(13);
pub(crate) const EFAULT: Errno = Errno(14);
pub(crate) const EBUSY: Errno = Errno(16);
pub(crate) const EEXIST: Errno = Errno(17);
const ENODEV: Errno = Errno(19);
pub(crate) const ENOTDIR: Errno = Errno(20);
pub(crate) const EISDIR: Errno = Errno(21);
pub(crate) const EINVAL: Errno = Errno(22);
pub(crate) const EMFILE: Errno = Errno(24);
pub(crate) const ESPIPE: Errno = Errno(29);
const EROFS: Errno = Errno(30);
pub(crate) const ERANGE: Errno = Errno(34);
pub(crate) const EDEADLK: Errno = Errno(35);
pub(crate) const ENOSYS: Errno = Errno(38);
pub(crate) const EOVERFLOW: Errno = Errno(75);
pub(crate) const ETIMEDOUT: Errno = Errno(110);
const ESTALE: Errno = Errno(116);

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        if let Some(code) = error.raw_os_error() {
            return code.try_into().map_or(EIO, Self);
        }
        match error.kind() {
            ErrorKind::OutOfMemory => ENOMEM,
            ErrorKind::InvalidInput => EINVAL,
            ErrorKind::ReadOnlyFilesystem => EROFS,
            ErrorKind::ResourceBusy => EBUSY,
            ErrorKind::StaleNetworkFileHandle => ESTALE,
            // There is no card, or none that can be mounted.
            ErrorKind::Unsupported | ErrorKind::NotConnected => ENODEV,
            _ => EIO,
        }
    }
}

/// The result of a call that gives a number.
pub(crate) fn count(call: impl FnOnce() -> Result<usize>) -> isize {
    call().map_or_else(|Errno(code)| -isize::from(code), usize::cast_signed)
}

/// The result of a call that gives nothing.
pub(crate) fn status(call: impl FnOnce() -> Result) -> isize {
    count(|| call().map(|()| 0))
}

/// std ends the program when a small allocation fails, where C expects `ENOMEM`. So a call whose
/// work allocates first checks that there is room for it.
pub(crate) fn require_room() -> Result {
    const ROOM: usize = 2048;
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(ROOM).map_err(|_| ENOMEM)?;
    core::hint::black_box(&probe);
    Ok(())
}

/// A C string or null, which only C can make.
#[repr(transparent)]
pub(crate) struct CPath<'a>(*const c_char, PhantomData<&'a CStr>);

impl<'a> CPath<'a> {
    /// The path, once there is room to work on it. FAT has no name that is not Unicode.
    pub(crate) fn get(&self) -> Result<&'a Path> {
        if self.0.is_null() {
            return Err(EFAULT);
        }
        require_room()?;
        // SAFETY: C passes a string that ends in a NUL, and keeps it for the call.
        unsafe { CStr::from_ptr(self.0) }.to_str().map(Path::new).map_err(|_| EINVAL)
    }
}

/// A buffer of C's, which only C can make. As in Linux, a call uses at most `isize::MAX` bytes.
#[repr(C)]
pub(crate) struct Buffer<'a>(*mut u8, usize, PhantomData<&'a mut [u8]>);

impl<'a> Buffer<'a> {
    fn raw(self) -> Result<*mut [u8]> {
        let start = match self {
            Self(_, 0, _) => core::ptr::dangling_mut(),
            Self(start, ..) if start.is_null() => return Err(EFAULT),
            Self(start, ..) => start,
        };
        Ok(core::ptr::slice_from_raw_parts_mut(start, self.1.min(isize::MAX as usize)))
    }

    pub(crate) fn readable(self) -> Result<&'a [u8]> {
        // SAFETY: C lends that many bytes for the call.
        self.raw().map(|bytes| unsafe { &*bytes })
    }

    pub(crate) fn writable(self) -> Result<&'a mut [u8]> {
        // SAFETY: C lends that many bytes for the call, to be written.
        self.raw().map(|bytes| unsafe { &mut *bytes })
    }

    /// Fills it with `text` and a NUL.
    pub(crate) fn set_string(self, text: &[u8]) -> Result {
        let (nul, start) = self
            .writable()?
            .get_mut(..=text.len())
            .and_then(<[u8]>::split_last_mut)
            .ok_or(ERANGE)?;
        start.copy_from_slice(text);
        *nul = 0;
        Ok(())
    }
}
