//! Why a message was not sent or received.

use core::{error::Error, fmt};

/// The receiver is gone. This holds the message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SendError<T>(pub T);

/// Why a message could not be sent at once. Each variant holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrySendError<T> {
    /// The channel has no room.
    Full(T),
    /// The receiver is gone.
    Disconnected(T),
}

/// The channel is empty, and every sender is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecvError;

/// Why there was no message at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryRecvError {
    /// None has been sent yet.
    Empty,
    /// Every sender is gone.
    Disconnected,
}

/// Why there was no message in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecvTimeoutError {
    /// None was sent.
    Timeout,
    /// Every sender is gone.
    Disconnected,
}

macro_rules! messages {
    ($($error:ident $(<$param:ident>)? { $($pattern:pat => $text:literal,)* })*) => {$(
        impl$(<$param>)? fmt::Display for $error$(<$param>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $($pattern => $text),* })
            }
        }

        impl$(<$param>)? Error for $error$(<$param>)? {}
    )*};
}

messages! {
    SendError<T> { _ => "sending on a closed channel", }
    TrySendError<T> {
        Self::Full(_) => "sending on a full channel",
        Self::Disconnected(_) => "sending on a closed channel",
    }
    RecvError { _ => "receiving on a closed channel", }
    TryRecvError {
        Self::Empty => "receiving on an empty channel",
        Self::Disconnected => "receiving on a closed channel",
    }
    RecvTimeoutError {
        Self::Timeout => "timed out waiting on channel",
        Self::Disconnected => "channel is empty and sending half is closed",
    }
}

impl<T> fmt::Debug for SendError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SendError").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for TrySendError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Full(_) => "TrySendError::Full",
            Self::Disconnected(_) => "TrySendError::Disconnected",
        };
        f.debug_tuple(name).finish_non_exhaustive()
    }
}

impl<T> From<SendError<T>> for TrySendError<T> {
    fn from(SendError(message): SendError<T>) -> Self {
        Self::Disconnected(message)
    }
}

impl From<RecvError> for TryRecvError {
    fn from(_: RecvError) -> Self {
        Self::Disconnected
    }
}

impl From<RecvError> for RecvTimeoutError {
    fn from(_: RecvError) -> Self {
        Self::Disconnected
    }
}
