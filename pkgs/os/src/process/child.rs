//! A child, its streams and its results.

use alloc::vec::Vec;
use core::fmt;

use freestd_io::Result;

use crate::{absent::Absent, io};

/// A running process. None can exist.
pub struct Child {
    /// Its input, if that is piped.
    pub stdin: Option<ChildStdin>,
    /// Its output, if that is piped.
    pub stdout: Option<ChildStdout>,
    /// Its errors, if they are piped.
    pub stderr: Option<ChildStderr>,
    absent: Absent,
}

opaque_debug!(Child, Stdio);

impl Child {
    /// Ends the process.
    pub fn kill(&mut self) -> Result<()> {
        match self.absent {}
    }

    /// The process's number.
    #[must_use]
    pub fn id(&self) -> u32 {
        match self.absent {}
    }

    /// Waits for the process to end.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        match self.absent {}
    }

    /// How the process ended, if it has.
    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>> {
        match self.absent {}
    }

    /// Waits for the process to end, and gathers what it wrote.
    pub fn wait_with_output(self) -> Result<Output> {
        match self.absent {}
    }
}

/// A pipe to a child's input.
#[derive(Debug)]
pub struct ChildStdin(Absent);

/// A pipe from a child's output.
#[derive(Debug)]
pub struct ChildStdout(Absent);

/// A pipe from a child's errors.
#[derive(Debug)]
pub struct ChildStderr(Absent);

absent_streams!(Write for ChildStdin, &ChildStdin);
absent_streams!(Read for ChildStdout, ChildStderr);

/// Where one of a child's streams would lead.
pub struct Stdio(());

impl Stdio {
    /// To a pipe.
    #[must_use]
    pub fn piped() -> Self {
        Self(())
    }

    /// To the parent's stream.
    #[must_use]
    pub fn inherit() -> Self {
        Self(())
    }

    /// Nowhere.
    #[must_use]
    pub fn null() -> Self {
        Self(())
    }
}

macro_rules! into_stdio {
    ($($stream:ty),*) => {$(
        impl From<$stream> for Stdio {
            fn from(_: $stream) -> Self {
                Self(())
            }
        }
    )*};
}
into_stdio!(ChildStdin, ChildStdout, ChildStderr, freestd_fs::fs::File, io::Stdout, io::Stderr);
#[cfg(target_has_atomic = "ptr")]
into_stdio!(io::PipeReader, io::PipeWriter);

/// How a process ended. With no children, the only value is the default: success.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ExitStatus(i32);

impl ExitStatus {
    /// Whether the status is 0.
    #[must_use]
    pub fn success(&self) -> bool {
        self.0 == 0
    }

    /// The status.
    #[must_use]
    pub fn code(&self) -> Option<i32> {
        Some(self.0)
    }
}

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exit status: {}", self.0)
    }
}

impl fmt::Debug for ExitStatus {
    /// As on Linux.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = fmt::from_fn(|f| f.debug_tuple("unix_wait_status").field(&self.0).finish());
        f.debug_tuple("ExitStatus").field(&inner).finish()
    }
}

/// How a process ended, and what it wrote.
#[derive(Clone, PartialEq, Eq)]
pub struct Output {
    /// How it ended.
    pub status: ExitStatus,
    /// Its output.
    pub stdout: Vec<u8>,
    /// Its errors.
    pub stderr: Vec<u8>,
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Output");
        fields.field("status", &self.status);
        for (name, bytes) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            match str::from_utf8(bytes) {
                Ok(text) => fields.field(name, &text),
                Err(_) => fields.field(name, bytes),
            };
        }
        fields.finish()
    }
}
