//! The errors of locks. One is poisoned only by a panic that a supervisor contains.

use core::{error::Error, fmt};

/// The result of taking a lock.
pub type LockResult<T> = Result<T, PoisonError<T>>;

/// The result of trying to take a lock without waiting.
pub type TryLockResult<Guard> = Result<Guard, TryLockError<Guard>>;

/// A holder of the lock panicked. This still carries the guard or the value.
pub struct PoisonError<T>(T);

impl<T> PoisonError<T> {
    /// An error that carries `data`.
    pub fn new(data: T) -> Self {
        Self(data)
    }

    /// What the error carries.
    pub fn into_inner(self) -> T {
        self.0
    }

    /// Borrows what the error carries.
    pub fn get_ref(&self) -> &T {
        &self.0
    }

    /// Borrows what the error carries, to change it.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> fmt::Debug for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PoisonError").finish_non_exhaustive()
    }
}

impl<T> fmt::Display for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("poisoned lock: another task failed inside")
    }
}

impl<T> Error for PoisonError<T> {}

/// Why a lock could not be taken at once.
pub enum TryLockError<T> {
    /// A holder of the lock panicked.
    Poisoned(PoisonError<T>),
    /// The lock is held.
    WouldBlock,
}

impl<T> From<PoisonError<T>> for TryLockError<T> {
    fn from(error: PoisonError<T>) -> Self {
        Self::Poisoned(error)
    }
}

impl<T> fmt::Debug for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // std shows these in quotes.
        match self {
            Self::Poisoned(_) => fmt::Debug::fmt("Poisoned(..)", f),
            Self::WouldBlock => fmt::Debug::fmt("WouldBlock", f),
        }
    }
}

impl<T> fmt::Display for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Poisoned(error) => fmt::Display::fmt(error, f),
            Self::WouldBlock => f.pad("try_lock failed because the operation would block"),
        }
    }
}

impl<T> Error for TryLockError<T> {}
