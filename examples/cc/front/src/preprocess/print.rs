//! `-E`: the preprocessor's tokens as text that reads back as the same tokens.

use super::Preprocessor;
use super::expand::quote;
use super::scan::{PpKind, is_word_byte};
use crate::Printer;
use crate::error::{Loc, Result};
use crate::token::Punct;

/// A gap of more lines than this becomes a line marker.
const MAX_BLANK_LINES: u32 = 8;

/// Whether a token that starts with `next` could join onto `previous`.
fn would_join(previous: &[u8], next: u8) -> bool {
    let Some(&last) = previous.last() else { return false };
    let number = matches!(previous, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    is_word_byte(last) && (is_word_byte(next) || next == b'"' || next == b'\'')
        || number
            && (is_word_byte(next)
                || next == b'.'
                || b"eEpP".contains(&last) && b"+-".contains(&next))
        || last == b'.' && (next == b'.' || next.is_ascii_digit())
        || last == b'/' && (next == b'/' || next == b'*')
        || matches!(Punct::scan(&[last, next]), Some((_, 2)))
}

impl Preprocessor<'_> {
    pub(crate) fn print(&mut self, line_markers: bool, out: &mut Printer) -> Result {
        let mut at: Option<Loc> = None;
        let (mut previous, mut text) = (Vec::new(), Vec::new());
        loop {
            let token = self.next()?;
            if token.is_end() {
                return out.bytes(b"\n");
            }
            let loc = token.loc;
            let is_pragma = matches!(token.kind, PpKind::Pragma(_));
            match at
                .filter(|at| at.file == loc.file && !is_pragma)
                .map(|at| loc.line.saturating_sub(at.line))
            {
                Some(0) => {}
                Some(gap @ ..=MAX_BLANK_LINES) => {
                    out.bytes(&[b'\n'; MAX_BLANK_LINES as usize][..gap as usize])?;
                    at = Some(loc);
                    previous.clear();
                }
                _ => {
                    out.bytes(if previous.is_empty() { b"" } else { b"\n" })?;
                    if line_markers {
                        self.print_marker(loc, out)?;
                    }
                    at = Some(loc);
                    previous.clear();
                }
            }
            text.clear();
            if is_pragma {
                text.extend(b"#pragma ");
                at = None;
            }
            token.spell(self.session, &mut text);
            if !previous.is_empty() && (token.space_before || would_join(&previous, text[0])) {
                out.bytes(b" ")?;
            }
            out.bytes(&text)?;
            std::mem::swap(&mut previous, &mut text);
        }
    }

    fn print_marker(&self, loc: Loc, out: &mut Printer) -> Result {
        let path = quote(self.session.path(loc.file).as_bytes());
        let flag = if self.session.in_system_header(loc) { " 3" } else { "" };
        out.line(format_args!("# {} {}{flag}", loc.line, String::from_utf8_lossy(&path)))
    }
}
