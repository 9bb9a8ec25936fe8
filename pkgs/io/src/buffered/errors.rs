//! Why a buffered writer could not be taken apart.

use alloc::vec::Vec;
use core::{error, fmt};

use crate::Error;

/// The error from a last flush, with the writer that still holds the bytes.
#[derive(Debug)]
pub struct IntoInnerError<W>(pub(super) W, pub(super) Error);

impl<W> IntoInnerError<W> {
    /// Borrows the error.
    pub fn error(&self) -> &Error {
        &self.1
    }

    /// Takes the writer.
    pub fn into_inner(self) -> W {
        self.0
    }

    /// Takes the error.
    pub fn into_error(self) -> Error {
        self.1
    }

    /// Takes both.
    pub fn into_parts(self) -> (Error, W) {
        (self.1, self.0)
    }
}

impl<W> From<IntoInnerError<W>> for Error {
    fn from(failure: IntoInnerError<W>) -> Self {
        failure.into_error()
    }
}

impl<W> fmt::Display for IntoInnerError<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl<W: Send + fmt::Debug> error::Error for IntoInnerError<W> {}

/// What std gives after a caught panic in a writer. Panics abort here, so there is never one.
pub struct WriterPanicked(Never);

enum Never {}

impl WriterPanicked {
    /// The bytes that were in the buffer.
    #[must_use]
    pub fn into_inner(self) -> Vec<u8> {
        match self.0 {}
    }
}

impl fmt::Debug for WriterPanicked {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {}
    }
}

impl fmt::Display for WriterPanicked {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {}
    }
}

impl error::Error for WriterPanicked {}
