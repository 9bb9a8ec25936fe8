//! The starts of Windows paths. No path here has one, but portable code names them.

use crate::os_str::OsStr;

/// The start of a Windows path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prefix<'a> {
    /// `\\?\name`
    Verbatim(&'a OsStr),
    /// `\\?\UNC\server\share`
    VerbatimUNC(&'a OsStr, &'a OsStr),
    /// `\\?\C:`
    VerbatimDisk(u8),
    /// `\\.\device`
    DeviceNS(&'a OsStr),
    /// `\\server\share`
    UNC(&'a OsStr, &'a OsStr),
    /// `C:`
    Disk(u8),
}

impl Prefix<'_> {
    /// Whether it starts with `\\?\`.
    #[must_use]
    pub fn is_verbatim(&self) -> bool {
        matches!(self, Self::Verbatim(_) | Self::VerbatimUNC(..) | Self::VerbatimDisk(_))
    }
}

/// A [`Prefix`] with its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefixComponent<'a> {
    parsed: Prefix<'a>,
    raw: &'a OsStr,
}

impl<'a> PrefixComponent<'a> {
    /// What the text means.
    #[must_use]
    pub fn kind(&self) -> Prefix<'a> {
        self.parsed
    }

    /// The text.
    #[must_use]
    pub fn as_os_str(&self) -> &'a OsStr {
        self.raw
    }
}
