//! Redirections and here-documents.

use std::sync::{Arc, OnceLock};

use super::{Parser, Part, Redirect, Target, Word, words::Quoting};
use crate::{Bytes, Result, limits::Grow};

/// A here-document whose text starts after the next newline.
pub(super) struct PendingDocument {
    delimiter: Bytes,
    quoted: bool,
    strip_tabs: bool,
    text: Arc<OnceLock<Word>>,
}

impl Parser<'_> {
    /// Adds the redirection that comes next, and returns whether one did.
    pub(super) fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Result<bool> {
        self.skip_blanks()?;
        let (fd, digits) = match *self.rest() {
            [digit @ b'0'..=b'9', b'<' | b'>', ..] => (usize::from(digit - b'0'), 1),
            [b'<', ..] => (0, 0),
            [b'>', ..] => (1, 0),
            _ => return Ok(false),
        };
        self.at += digits;
        let target = if self.eat("<<<")? || self.eat("<>")? || self.eat("<(")? || self.eat(">(")? {
            return Err(self.error("<<<, <>, <( ) and >( ) are not supported"));
        } else if self.eat("<<")? {
            self.here_document()?
        } else if self.eat("<&")? || self.eat(">&")? {
            Target::Copy(self.required_word()?)
        } else if self.eat("<")? {
            Target::Read(self.required_word()?)
        } else {
            let append = self.eat(">>")?;
            _ = append || self.eat(">|")? || self.eat(">")?;
            Target::Write { name: self.required_word()?, append }
        };
        self.add(redirects, Redirect { fd, target }).map(|()| true)
    }

    fn here_document(&mut self) -> Result<Target> {
        let strip_tabs = self.eat("-")?;
        let (mut delimiter, mut any_quoted) = (Vec::new(), false);
        for part in self.required_word()? {
            let Part::Text { text, quoted } = part else {
                return Err(self.error("a here-document's delimiter must be plain text"));
            };
            delimiter.try_extend(&text)?;
            any_quoted |= quoted;
        }
        let text = Arc::<OnceLock<Word>>::default();
        let target = Target::HereDocument(text.clone());
        let document = PendingDocument { delimiter, quoted: any_quoted, strip_tabs, text };
        self.documents.try_push(document).map(|()| target)
    }

    /// Passes the end of a line, and the here-documents that follow it.
    pub(super) fn newline(&mut self) -> Result {
        self.at += usize::from(self.rest().starts_with(b"\n"));
        for document in std::mem::take(&mut self.documents) {
            let text = self.document_text(&document)?;
            let word = match document.quoted {
                true => vec![Part::Text { text, quoted: true }],
                false => self.within(text, |parser| parser.parts(Quoting::Document))?,
            };
            _ = document.text.set(word);
        }
        Ok(())
    }

    fn document_text(&mut self, document: &PendingDocument) -> Result<Bytes> {
        let mut text = Vec::new();
        while self.peek_raw()?.is_some() {
            let start = self.at;
            self.at += memchr::memchr(b'\n', self.rest()).map_or(self.rest().len(), |at| at + 1);
            let mut line = &self.text[start..self.at];
            while let ([b'\t', rest @ ..], true) = (line, document.strip_tabs) {
                line = rest;
            }
            if line.strip_suffix(b"\n").unwrap_or(line) == document.delimiter {
                break;
            }
            text.try_extend(line)?;
        }
        Ok(text)
    }
}
