//! The parser's place in the text. It asks for a line only when the command needs one more.

use super::redirects::PendingDocument;
use crate::{
    Bytes, Result, Shell, Stop,
    limits::{Grow, ensure_room},
    show,
    stop::fail,
};

/// Where a script comes from.
pub(crate) trait Lines {
    /// Adds a line to `text`, or at the end nothing. `continued` is true inside a command.
    fn read(&mut self, shell: &Shell, continued: bool, text: &mut Bytes) -> Result;
}

/// A text that is all in the parser already.
struct NoMore;

impl Lines for NoMore {
    fn read(&mut self, _: &Shell, _: bool, _: &mut Bytes) -> Result {
        Ok(())
    }
}

pub(crate) struct Parser<'a> {
    shell: &'a Shell,
    lines: &'a mut dyn Lines,
    /// How many lines of the script have been read.
    line: &'a mut u32,
    pub(super) text: Bytes,
    pub(super) at: usize,
    ended: bool,
    depth: u32,
    parts: u32,
    pub(super) documents: Vec<PendingDocument>,
}

/// Also bounds the recursion that drops a tree.
const MAX_DEPTH: u32 = 100;

pub(super) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')')
}

impl<'a> Parser<'a> {
    pub(crate) fn new(shell: &'a Shell, lines: &'a mut dyn Lines, line: &'a mut u32) -> Self {
        let (text, documents) = (Vec::new(), Vec::new());
        Self { shell, lines, line, text, at: 0, ended: false, depth: 0, parts: 0, documents }
    }

    /// Parses `text`, which has been cut out of this parser's.
    pub(super) fn within<T>(
        &mut self,
        text: Bytes,
        parse: impl FnOnce(&mut Parser) -> Result<T>,
    ) -> Result<T> {
        let lines = &mut NoMore;
        parse(&mut Parser { text, depth: self.depth, ..Parser::new(self.shell, lines, self.line) })
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.shell.stack.check()?;
        if self.depth == MAX_DEPTH {
            fail!("nested too deeply");
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Adds to a list of the tree, whose many small pieces could use up the heap.
    pub(super) fn add<T>(&mut self, list: &mut Vec<T>, item: T) -> Result {
        self.parts += 1;
        if self.parts.is_multiple_of(16) {
            ensure_room(0)?;
        }
        if list.is_empty() {
            list.reserve_exact(1);
        }
        list.try_push(item)
    }

    /// The next byte as it stands.
    #[inline]
    pub(super) fn peek_raw(&mut self) -> Result<Option<u8>> {
        if self.at == self.text.len() && !self.ended {
            self.read_line()?;
        }
        Ok(self.text.get(self.at).copied())
    }

    /// The next byte, past any backslash that joins two lines.
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        while self.peek_raw()? == Some(b'\\') && self.rest().starts_with(b"\\\n") {
            self.at += 2;
        }
        self.peek_raw()
    }

    /// What is left of the lines that have been read.
    pub(super) fn rest(&self) -> &[u8] {
        &self.text[self.at..]
    }

    pub(super) fn eat(&mut self, wanted: &str) -> Result<bool> {
        self.peek()?;
        let found = self.rest().starts_with(wanted.as_bytes());
        self.at += if found { wanted.len() } else { 0 };
        Ok(found)
    }

    /// Skips blanks and a comment, and returns the next byte.
    pub(super) fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'#') => self.at += self.rest().iter().take_while(|&&it| it != b'\n').count(),
                other => return Ok(other),
            }
        }
    }

    pub(super) fn skip_newlines(&mut self) -> Result<Option<u8>> {
        while self.skip_blanks()? == Some(b'\n') {
            self.newline()?;
        }
        self.peek()
    }

    /// The text of the next word, as far as telling a reserved one needs.
    pub(super) fn next_token(&mut self) -> Result<&[u8]> {
        self.skip_blanks()?;
        let len = self.rest().iter().take(40).take_while(|&&byte| !ends_word(byte)).count();
        Ok(&self.rest()[..len])
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> Result<bool> {
        Ok(self.next_token()? == keyword.as_bytes() && self.eat(keyword)?)
    }

    pub(super) fn expect(&mut self, token: &str) -> Result {
        self.skip_blanks()?;
        if if token == ")" { self.eat(token)? } else { self.eat_keyword(token)? } {
            return Ok(());
        }
        Err(self.unexpected(&format!(" (expecting \"{token}\")")))
    }

    pub(super) fn unexpected(&mut self, hint: &str) -> Stop {
        let len = self.next_token().map_or(0, <[u8]>::len).max(1);
        let found = match self.rest().get(..len) {
            None => "end of file".into(),
            Some(b"\n") => "newline".into(),
            Some(token) => format!("\"{}\"", show(token)),
        };
        self.error(&format!("{found} unexpected{hint}"))
    }

    pub(super) fn error(&self, message: &str) -> Stop {
        Stop::failed(format!("line {}: syntax error: {message}", self.line))
    }

    /// Reads a line as if it had been saved on Unix.
    fn read_line(&mut self) -> Result {
        let start = self.text.len();
        self.lines.read(self.shell, start != 0, &mut self.text)?;
        self.ended = self.text.len() == start;
        if *self.line == 0 && self.text.starts_with("\u{feff}".as_bytes()) {
            self.text.drain(..3);
        }
        *self.line = self.line.saturating_add((!self.ended).into());
        if self.text[start..].contains(&0) {
            fail!("line {}: a NUL byte: a script must be UTF-8 text, not UTF-16", self.line);
        }
        if self.text[start..].ends_with(b"\r\n") {
            self.text.remove(self.text.len() - 2);
        }
        Ok(())
    }
}
