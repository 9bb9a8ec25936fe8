//! Ending the program, and starting others.

use core::{convert::Infallible, fmt::Debug};

pub use freestd_os::process::*;

/// The status with which `main` ends the program.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ExitCode(u8);

impl ExitCode {
    /// Status 0.
    pub const SUCCESS: Self = Self(0);
    /// Status 1.
    pub const FAILURE: Self = Self(1);
}

impl From<u8> for ExitCode {
    fn from(status: u8) -> Self {
        Self(status)
    }
}

impl Debug for ExitCode {
    /// As on Linux.
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let inner =
            core::fmt::from_fn(|f| f.debug_tuple("unix_exit_status").field(&self.0).finish());
        f.debug_tuple("ExitCode").field(&inner).finish()
    }
}

/// What `main` may return.
#[cfg_attr(freestd_in_sysroot, lang = "termination")]
#[diagnostic::on_unimplemented(message = "`main` has invalid return type `{Self}`")]
pub trait Termination {
    /// Turns the value into the program's status, printing it if it is an error.
    fn report(self) -> ExitCode;
}

impl Termination for () {
    fn report(self) -> ExitCode {
        ExitCode::SUCCESS
    }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode {
        self
    }
}

impl Termination for Infallible {
    fn report(self) -> ExitCode {
        match self {}
    }
}

/// Stable Rust can name `!` only as a return type.
impl Termination for <fn() -> ! as start::Returns>::Output {
    fn report(self) -> ExitCode {
        self
    }
}

impl<T: Termination, E: Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        self.map_or_else(
            |error| {
                crate::eprintln!("Error: {error:?}");
                ExitCode::FAILURE
            },
            T::report,
        )
    }
}

/// Flushes open files and the console, and ends the program with `code`. No destructor runs.
pub fn exit(code: i32) -> ! {
    end(code, true)
}

/// As [`exit`]. Unless it is `orderly`, it may give up on the disk, which the caller may hold.
pub(crate) fn end(code: i32, orderly: bool) -> ! {
    crate::fatal::await_other_reports();
    freestd_fs::disk::finish(orderly);
    freestd_console::finish();
    freestd_hooks::exit(code)
}

/// Ends the program with status 134, which a shell reports for `SIGABRT`.
#[cold]
pub fn abort() -> ! {
    end(134, false)
}

pub(crate) mod start {
    use super::Termination;

    /// Runs `main` and ends the program with its status.
    #[inline(always)]
    pub fn start<T: Termination>(main: fn() -> T) -> ! {
        super::exit(main().report().0.into())
    }

    pub trait Returns {
        type Output;
    }

    impl<T> Returns for fn() -> T {
        type Output = T;
    }
}
