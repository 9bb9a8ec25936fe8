//! Why a command failed.

use std::fmt;

/// Why a command failed. It prints as the whole message for the user.
#[derive(Debug)]
pub enum Error {
    /// The C is at fault.
    Source(freecc_front::Error),
    /// The command line, a file, the linker or a tool is.
    Other(String),
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::Other(format!($($message)*)))
    };
}

/// Names what an error happened to.
pub(crate) fn about<E: fmt::Display>(subject: impl fmt::Display) -> impl FnOnce(E) -> Error {
    move |error| Error::Other(format!("{subject}: {error}"))
}

impl From<freecc_front::Error> for Error {
    fn from(error: freecc_front::Error) -> Self {
        Self::Source(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Source(error) => error.fmt(f),
            Self::Other(message) => write!(f, "freecc: error: {message}"),
        }
    }
}

impl std::error::Error for Error {}
