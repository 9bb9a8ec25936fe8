//! The error of every I/O operation.

mod errno;
mod kind;
mod repr;

use alloc::{boxed::Box, collections::TryReserveError, ffi::NulError};
use core::{error, fmt, result};

pub use kind::ErrorKind;
use repr::{Repr, View};

/// The result of an I/O operation.
pub type Result<T> = result::Result<T, Error>;

/// Why an I/O operation failed.
///
/// It is one word. Only [`new`](Self::new), [`other`](Self::other) and an unknown error number
/// allocate.
pub struct Error(Repr);

/// `static_error!(Kind, "text")` is an [`Error`] that lives in flash and allocates nothing.
#[macro_export]
macro_rules! static_error {
    ($kind:ident, $text:expr) => {
        $crate::__Message::error(const { &$crate::__Message::new($crate::ErrorKind::$kind, $text) })
    };
}

/// `os_error!(2)` is `Error::from_raw_os_error(2)`, but links only that number's text.
#[macro_export]
macro_rules! os_error {
    ($code:expr) => {
        $crate::__Message::error(const { &$crate::__Message::numbered($code) })
    };
}

/// An error's text in flash, with its kind and any error number.
pub struct Message {
    kind: ErrorKind,
    code: Option<u8>,
    text: &'static str,
}

impl Message {
    /// A message with no error number.
    pub const fn new(kind: ErrorKind, text: &'static str) -> Self {
        Self { kind, code: None, text }
    }

    /// The message of a Linux error number that the table has.
    pub const fn numbered(code: i32) -> Self {
        Self { ..*errno::find(code).expect("the table has this number") }
    }

    /// The error that points at this message.
    #[inline]
    pub const fn error(&'static self) -> Error {
        Error(Repr::message(self))
    }
}

type Payload = dyn error::Error + Send + Sync;

enum Cause {
    Custom(Box<Payload>),
    UnknownCode(i32),
}

impl Error {
    /// An error of `kind` that carries `error`.
    pub fn new<E: Into<Box<Payload>>>(kind: ErrorKind, error: E) -> Self {
        Self(Repr::owned(kind, Cause::Custom(error.into())))
    }

    /// An error of kind [`ErrorKind::Other`] that carries `error`.
    pub fn other<E: Into<Box<Payload>>>(error: E) -> Self {
        Self::new(ErrorKind::Other, error)
    }

    /// Error number 0, as nothing on a board sets `errno`.
    #[must_use]
    pub fn last_os_error() -> Self {
        Self::from_raw_os_error(0)
    }

    /// The error that Linux means by `code`.
    #[must_use]
    pub fn from_raw_os_error(code: i32) -> Self {
        match errno::find(code) {
            Some(message) => message.error(),
            None => Self(Repr::owned(ErrorKind::Uncategorized, Cause::UnknownCode(code))),
        }
    }

    /// The error's number, if it was made from one.
    #[must_use]
    pub fn raw_os_error(&self) -> Option<i32> {
        match self.0.view() {
            View::Message(message) => message.code.map(i32::from),
            View::Owned(_, Cause::UnknownCode(code)) => Some(*code),
            _ => None,
        }
    }

    /// The error's category.
    #[inline]
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match self.0.view() {
            View::Kind(kind) | View::Owned(kind, _) | View::Message(&Message { kind, .. }) => kind,
        }
    }

    /// Borrows the error that this one carries.
    #[must_use]
    pub fn get_ref(&self) -> Option<&(dyn error::Error + Send + Sync + 'static)> {
        match self.0.view() {
            View::Owned(_, Cause::Custom(error)) => Some(&**error),
            _ => None,
        }
    }

    /// Borrows the error that this one carries, to change it.
    #[must_use]
    pub fn get_mut(&mut self) -> Option<&mut (dyn error::Error + Send + Sync + 'static)> {
        let Cause::Custom(error) = self.0.cause_mut()? else { return None };
        Some(&mut **error)
    }

    /// Takes the error that this one carries.
    #[must_use]
    pub fn into_inner(self) -> Option<Box<Payload>> {
        let Cause::Custom(error) = self.0.into_cause()? else { return None };
        Some(error)
    }

    /// Takes the error that this one carries if it is an `E`, or else gives `self` back.
    pub fn downcast<E: error::Error + Send + Sync + 'static>(self) -> result::Result<E, Self> {
        if !self.get_ref().is_some_and(Payload::is::<E>) {
            return Err(self);
        }
        match self.into_inner().map(Payload::downcast) {
            Some(Ok(error)) => Ok(*error),
            _ => unreachable!(),
        }
    }

    /// Passes the error on, unless it only means "try again".
    pub(crate) fn unless_interrupted(self) -> Result<()> {
        if self.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(self) }
    }
}

impl From<ErrorKind> for Error {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        Self(Repr::kind(kind))
    }
}

impl From<NulError> for Error {
    fn from(_: NulError) -> Self {
        static_error!(InvalidInput, "data provided contains a nul byte")
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        ErrorKind::OutOfMemory.into()
    }
}

impl Error {
    /// What `Display` shows before any error number.
    fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.view() {
            View::Kind(kind) => f.write_str(kind.text()),
            View::Message(message) if message.code.is_some() => f.write_str(message.text),
            View::Message(message) => f.pad(message.text),
            View::Owned(_, Cause::Custom(error)) => fmt::Display::fmt(error, f),
            View::Owned(_, Cause::UnknownCode(code)) => write!(f, "Unknown error {code}"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f)?;
        self.raw_os_error().map_or(Ok(()), |code| write!(f, " (os error {code})"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // These texts need no escapes, and `Debug` for `str` would link Unicode's tables.
        let quoted = fmt::from_fn(|f| write!(f, "\"{}\"", fmt::from_fn(|f| self.describe(f))));
        let (name, label, detail): (_, _, &dyn fmt::Debug) = match self.0.view() {
            View::Kind(kind) => return f.debug_tuple("Kind").field(&kind).finish(),
            View::Owned(_, Cause::Custom(error)) => ("Custom", "error", error),
            _ if self.raw_os_error().is_some() => ("Os", "message", &quoted),
            _ => ("Error", "message", &quoted),
        };
        let mut fields = f.debug_struct(name);
        if let Some(code) = self.raw_os_error() {
            fields.field("code", &code);
        }
        fields.field("kind", &self.kind()).field(label, detail).finish()
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.get_ref()?.source()
    }
}
