//! Backtraces, which cannot be captured: an image has no unwind tables or symbols.

use core::fmt;

/// Whether a [`Backtrace`] has frames, and if not, why.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BacktraceStatus {
    /// The machine cannot capture them.
    Unsupported,
    /// They were not asked for.
    Disabled,
    /// It has them.
    Captured,
}

/// The calls that led to a point, or the reason why they are not known.
#[must_use]
pub struct Backtrace {
    forced: bool,
}

impl Backtrace {
    /// A disabled backtrace, as std gives by default.
    pub fn capture() -> Self {
        Self::disabled()
    }

    /// An unsupported backtrace.
    pub fn force_capture() -> Self {
        Self { forced: true }
    }

    /// A backtrace that was not asked for.
    pub const fn disabled() -> Self {
        Self { forced: false }
    }

    /// Why there are no frames.
    #[must_use]
    pub fn status(&self) -> BacktraceStatus {
        if self.forced { BacktraceStatus::Unsupported } else { BacktraceStatus::Disabled }
    }
}

impl fmt::Debug for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.forced { "<unsupported>" } else { "<disabled>" })
    }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.forced { "unsupported backtrace" } else { "disabled backtrace" })
    }
}
