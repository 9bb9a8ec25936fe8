//! The program's arguments.

use alloc::{
    string::String,
    vec::{self, Vec},
};
use core::marker::PhantomData;

use freestd_fs::os_str::OsString;
use freestd_hooks as hooks;

use super::{os_string, unicode};

/// See [`args_os`].
#[must_use]
pub struct ArgsOs(vec::IntoIter<OsString>, PhantomData<*const ()>);

/// See [`args`].
#[must_use]
pub struct Args(ArgsOs);

/// The program's name, then its arguments. With no runner there is only the name `program`.
pub fn args_os() -> ArgsOs {
    let mut packed = alloc::vec![0; hooks::args(&mut [])];
    hooks::args(&mut packed);
    let list = packed.strip_suffix(b"\0").unwrap_or(b"program").split(|&byte| byte == 0);
    ArgsOs(list.map(os_string).collect::<Vec<_>>().into_iter(), PhantomData)
}

/// As [`args_os`]. The iterator panics at an argument that is not UTF-8.
pub fn args() -> Args {
    Args(args_os())
}

list!(ArgsOs of OsString, core::convert::identity, 0);
list!(Args of String, unicode, 0.0);

impl DoubleEndedIterator for ArgsOs {
    fn next_back(&mut self) -> Option<OsString> {
        self.0.next_back()
    }
}

impl DoubleEndedIterator for Args {
    fn next_back(&mut self) -> Option<String> {
        self.0.next_back().map(unicode)
    }
}

impl ExactSizeIterator for ArgsOs {}
impl ExactSizeIterator for Args {}
