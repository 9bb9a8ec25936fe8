//! Positions in the source, and errors that point at them.

use std::fmt;

/// Where a token starts. What a macro's body makes has the position of the macro's use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Loc {
    pub line: u32,
    pub column: u16,
    pub file: u16,
}

/// An error inside the front end. It is boxed so that every `Result` stays small.
#[derive(Debug)]
pub(crate) struct Fault(pub Box<(Loc, String)>);

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

impl Fault {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(loc: Loc, message: fmt::Arguments) -> Self {
        Self(Box::new((loc, fmt::format(message))))
    }
}

macro_rules! bail {
    ($loc:expr, $($message:tt)*) => {
        return Err($crate::error::Fault::new($loc, format_args!($($message)*)))
    };
}

macro_rules! ensure {
    ($condition:expr, $loc:expr, $($message:tt)*) => {
        if !$condition {
            bail!($loc, $($message)*)
        }
    };
}

/// Why a file was rejected. It prints as gcc's errors do, with the source line and a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file's path as it was given or included.
    pub file: String,
    /// The line, from 1. It is 0 for an error about the whole file.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
    /// What is wrong.
    pub message: String,
    /// The line's bytes, if the file could be read again.
    pub source: Option<Vec<u8>>,
}

/// How many bytes of a long line are shown on each side of the caret.
const EXCERPT_REACH: usize = 120;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, message, source } = self;
        if *line == 0 {
            return write!(f, "{file}: error: {message}");
        }
        write!(f, "{file}:{line}:{column}: error: {message}")?;
        let Some(source) = source else { return Ok(()) };
        let (before, after) =
            source.split_at(source.len().min((*column as usize).saturating_sub(1)));
        let before = printable(&before[before.len().saturating_sub(EXCERPT_REACH)..]);
        let after = printable(&after[..after.len().min(EXCERPT_REACH)]);
        let indent: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        write!(f, "\n{line:5} | {before}{after}\n      | {indent}^")
    }
}

impl std::error::Error for Error {}

/// Source bytes as text that cannot drive a terminal.
pub(crate) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .chars()
        .map(|c| if c.is_control() && c != '\t' { '?' } else { c })
        .collect()
}
