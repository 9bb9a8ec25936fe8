//! Why a program was rejected.

use crate::syntax::Fault;
use std::{
    error::Error,
    fmt, io,
    path::{Path, PathBuf},
};

/// The most characters of a source line that are shown on each side of the fault.
const CONTEXT: usize = 100;

/// An error in a program. It displays as `FILE:LINE:COLUMN: error: MESSAGE` and the source line.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file that is at fault.
    pub path: PathBuf,
    /// Counted from one, or zero if the file as a whole is at fault.
    pub line: u32,
    /// Counted from one, with a tab stop at every eighth column.
    pub column: u32,
    /// What is wrong. It may have several lines.
    pub message: String,
    /// The line's text, with tabs expanded.
    source_line: String,
}

impl Diagnostic {
    pub(crate) fn in_file(path: &Path, message: String) -> Self {
        Diagnostic { path: path.into(), line: 0, column: 0, message, source_line: String::new() }
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::in_file(path, format!("cannot read the file: {error}"))
    }

    pub(crate) fn in_source(path: &Path, source: &str, Fault { pos, message }: Fault) -> Self {
        let text = source.trim_start_matches('\u{feff}').lines().nth(pos.line as usize - 1);
        let mut shown = Vec::new();
        for c in text.unwrap_or("").chars() {
            match c {
                '\t' => shown.resize((shown.len() + 1).next_multiple_of(8), ' '),
                _ => shown.push(if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }),
            }
        }
        Diagnostic {
            line: pos.line,
            column: pos.column,
            source_line: shown.into_iter().collect(),
            ..Self::in_file(path, message)
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Diagnostic { path, line, column, .. } = self;
        let message = self.message.replace('\n', "\n    ");
        if *line == 0 {
            return write!(f, "{}: error: {message}", path.display());
        }
        let before = *column as usize - 1;
        let skipped = before.saturating_sub(CONTEXT);
        let excerpt: String = self.source_line.chars().skip(skipped).take(2 * CONTEXT).collect();
        let margin = " ".repeat(line.to_string().len());
        writeln!(f, "{}:{line}:{column}: error: {message}", path.display())?;
        write!(f, " {line} | {excerpt}\n {margin} | {}^", " ".repeat(before - skipped))
    }
}

/// As [`fmt::Display`], so that `unwrap` and `main` report it readably.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for Diagnostic {}
