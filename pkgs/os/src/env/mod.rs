//! The program's arguments, variables and directories.

/// Makes `$name` an iterator that converts the items of its first field. The vector that they come
/// from is at the fields `$vector`.
macro_rules! list {
    ($name:ident of $item:ty, $convert:expr, $vector:tt) => {
        impl Iterator for $name {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                self.0.next().map($convert)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).field("inner", &self.$vector.as_slice()).finish()
            }
        }
    };
}

mod args;
mod vars;

use core::{error, fmt, slice};

pub use args::{Args, ArgsOs, args, args_os};
pub use freestd_fs::directories::set_current_dir;
use freestd_fs::{
    os_str::{OsStr, OsString},
    path::PathBuf,
};
use freestd_io::{self as io, static_error};
pub use vars::{VarError, Vars, VarsOs, remove_var, set_var, var, var_os, vars, vars_os};

/// Facts about the target.
pub mod consts {
    /// The CPU's architecture, as `target_arch` names it.
    pub const ARCH: &str = env!("FREESTD_TARGET_ARCH");
    /// The operating system, as `target_os` names it.
    pub const OS: &str = "none";
    /// Empty: a board is neither Unix nor Windows.
    pub const FAMILY: &str = "";
    /// Empty: there are no shared libraries.
    pub const DLL_PREFIX: &str = "";
    /// Empty: there are no shared libraries.
    pub const DLL_SUFFIX: &str = "";
    /// Empty: there are no shared libraries.
    pub const DLL_EXTENSION: &str = "";
    /// Empty: programs are not files.
    pub const EXE_SUFFIX: &str = "";
    /// Empty: programs are not files.
    pub const EXE_EXTENSION: &str = "";
}

/// The directory that relative paths start from.
pub fn current_dir() -> io::Result<PathBuf> {
    freestd_fs::directories::current_dir()
}

/// Fails, as the program is not a file.
pub fn current_exe() -> io::Result<PathBuf> {
    Err(static_error!(Unsupported, "the program is not a file on this board"))
}

/// The variable `HOME`, unless it is empty.
#[must_use]
pub fn home_dir() -> Option<PathBuf> {
    var_os("HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// The variable `TMPDIR`, or else `/tmp`.
#[must_use]
pub fn temp_dir() -> PathBuf {
    var_os("TMPDIR").map_or_else(freestd_fs::directories::temp_dir, PathBuf::from)
}

/// See [`split_paths`].
#[must_use]
pub struct SplitPaths<'a>(slice::Split<'a, u8, fn(&u8) -> bool>);

opaque_debug!(SplitPaths<'_>);

/// The paths in a list such as `PATH`, which has `:` between them.
pub fn split_paths<T: AsRef<OsStr> + ?Sized>(unparsed: &T) -> SplitPaths<'_> {
    SplitPaths(unparsed.as_ref().as_encoded_bytes().split(|&byte| byte == b':'))
}

impl Iterator for SplitPaths<'_> {
    type Item = PathBuf;

    fn next(&mut self) -> Option<PathBuf> {
        self.0.next().map(|bytes| os_string(bytes).into())
    }
}

/// Makes a list that [`split_paths`] can take apart.
pub fn join_paths<I, T>(paths: I) -> Result<OsString, JoinPathsError>
where
    I: IntoIterator<Item = T>,
    T: AsRef<OsStr>,
{
    let (mut list, mut separator) = (OsString::new(), "");
    for path in paths {
        if path.as_ref().as_encoded_bytes().contains(&b':') {
            return Err(JoinPathsError(()));
        }
        list.extend([separator.as_ref(), path.as_ref()]);
        separator = ":";
    }
    Ok(list)
}

/// A path had a `:` in it.
pub struct JoinPathsError(());

impl fmt::Debug for JoinPathsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinPathsError").field("inner", &format_args!("JoinPathsError")).finish()
    }
}

impl fmt::Display for JoinPathsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("path segment contains separator `:`")
    }
}

impl error::Error for JoinPathsError {}

fn os_string(bytes: &[u8]) -> OsString {
    // SAFETY: freestd's `OsString` takes any bytes.
    unsafe { OsString::from_encoded_bytes_unchecked(bytes.into()) }
}

/// The text of an argument or variable that the caller requires to be UTF-8.
fn unicode(text: OsString) -> alloc::string::String {
    text.into_string().unwrap_or_else(|_| {
        panic!("an argument or variable is not valid UTF-8: use `args_os` or `vars_os`")
    })
}
