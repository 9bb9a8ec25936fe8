//! Cuts a file into preprocessing tokens, holding one logical line at a time (C99 5.1.1.2, phases 1 to 3).

use std::io::BufRead;
use std::rc::Rc;

use crate::error::{Loc, Result};
use crate::names::Name;
use crate::session::{BYTE_ORDER_MARK, Session};
use crate::token::Punct;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PpKind {
    Name(Name),
    Punct(Punct),
    /// A number, a quoted literal or a stray byte, as written.
    Text(Rc<[u8]>),
    /// What follows `#pragma`.
    Pragma(Rc<[u8]>),
    /// A parameter's place in a macro's body.
    Parameter(u16),
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct PpToken {
    pub kind: PpKind,
    pub loc: Loc,
    pub space_before: bool,
    /// A macro's name met inside its own expansion, which never expands (6.10.3.4).
    pub painted: bool,
}

impl PpToken {
    pub(crate) fn new(kind: PpKind, loc: Loc) -> Self {
        Self { kind, loc, space_before: false, painted: false }
    }

    pub(crate) fn is(&self, punct: Punct) -> bool {
        matches!(self.kind, PpKind::Punct(own) if own == punct)
    }

    pub(crate) fn is_end(&self) -> bool {
        matches!(self.kind, PpKind::End)
    }

    pub(crate) fn spell(&self, session: &Session, out: &mut Vec<u8>) {
        match &self.kind {
            PpKind::Name(name) => out.extend_from_slice(session.names.borrow().spelling(*name)),
            PpKind::Punct(punct) => out.extend_from_slice(punct.text().as_bytes()),
            PpKind::Text(text) | PpKind::Pragma(text) => out.extend_from_slice(text),
            PpKind::Parameter(_) | PpKind::End => {}
        }
    }
}

/// The tokens as written, with one space wherever there was any.
pub(crate) fn spell_all(tokens: &[PpToken], session: &Session) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens {
        if token.space_before && !text.is_empty() {
            text.push(b' ');
        }
        token.spell(session, &mut text);
    }
    text
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Replaces each trigraph from `start` on.
fn replace_trigraphs(line: &mut Vec<u8>, start: usize) {
    let written = line.split_off(start);
    let mut rest = &written[..];
    while let [first, ..] = *rest {
        let meant = match rest {
            [b'?', b'?', third, ..] => b"=(/)'<!>-"
                .iter()
                .position(|known| known == third)
                .map(|index| b"#[\\]^{|}~"[index]),
            _ => None,
        };
        line.push(meant.unwrap_or(first));
        rest = &rest[if meant.is_some() { 3 } else { 1 }..];
    }
}

/// The length of the quoted literal that starts `text`, or of all of `text` if it never closes.
fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

fn number_length(text: &[u8]) -> usize {
    let continues = |pair: &[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] => true,
        _ => is_word_byte(pair[1]) || pair[1] == b'.',
    };
    1 + text.windows(2).take_while(|pair| continues(pair)).count()
}

/// The token that starts `text`, which is not empty, and its length.
pub(crate) fn scan_token(text: &[u8], session: &Session) -> (PpKind, usize) {
    let length = match text {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number_length(text),
        [b'"' | b'\'', ..] => quoted_length(text),
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => 1 + quoted_length(&text[1..]),
        [b'u', b'8', b'"', ..] => 2 + quoted_length(&text[2..]),
        _ if is_word_byte(text[0]) => {
            let length = text.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(text.len());
            return (PpKind::Name(session.intern(&text[..length])), length);
        }
        _ => match Punct::scan(text) {
            Some((punct, length)) => return (PpKind::Punct(punct), length),
            None => 1,
        },
    };
    (PpKind::Text(text[..length].into()), length)
}

/// A directive's name, cut short if it is longer than any that exists.
#[derive(Default)]
pub(crate) struct Word {
    bytes: [u8; 16],
    length: usize,
}

impl Word {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

pub(crate) struct Scanner<'a> {
    session: &'a Session<'a>,
    input: Box<dyn BufRead + 'a>,
    line: Vec<u8>,
    at: usize,
    /// Where in `line` each continuation line starts.
    splices: Vec<usize>,
    line_number: u32,
    started: bool,
    /// These two are what `#line` sets.
    pub next_line_number: u32,
    pub file: u16,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(session: &'a Session<'a>, input: Box<dyn BufRead + 'a>, file: u16) -> Self {
        let (line, splices) = (Vec::new(), Vec::new());
        Self {
            session,
            input,
            line,
            at: 0,
            splices,
            line_number: 1,
            started: false,
            next_line_number: 1,
            file,
        }
    }

    pub(crate) fn loc(&self) -> Loc {
        let passed = self.splices.partition_point(|&start| start <= self.at);
        let start = passed.checked_sub(1).map_or(0, |last| self.splices[last]);
        let column = u16::try_from(self.at - start + 1).unwrap_or(u16::MAX);
        Loc { line: self.line_number.saturating_add(passed as u32), column, file: self.file }
    }

    /// Moves to the next logical line. At the end of the file it stays put and returns false.
    pub(crate) fn next_line(&mut self) -> Result<bool> {
        match self.input.fill_buf() {
            Ok([]) => return Ok(false),
            Ok(_) => {}
            Err(error) => {
                bail!(Loc { file: self.file, ..Loc::default() }, "cannot read the file: {error}")
            }
        }
        self.line.clear();
        self.splices.clear();
        self.at = 0;
        self.line_number = self.next_line_number;
        while self.append_physical_line()? {
            self.splices.push(self.line.len());
        }
        Ok(true)
    }

    /// Returns whether a backslash continues the line.
    fn append_physical_line(&mut self) -> Result<bool> {
        let start = self.line.len();
        if let Err(error) = self.input.read_until(b'\n', &mut self.line) {
            bail!(self.loc(), "cannot read the file: {error}");
        }
        if !std::mem::replace(&mut self.started, true) {
            let utf16 = matches!(self.line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            ensure!(
                !utf16,
                Loc { file: self.file, ..Loc::default() },
                "the file is UTF-16: save it as UTF-8"
            );
            if self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
        }
        if self.session.options.trigraphs {
            replace_trigraphs(&mut self.line, start);
        }
        self.next_line_number = self.next_line_number.saturating_add(1);
        let added = self.line[start..].trim_ascii_end();
        let continued = added.ends_with(b"\\");
        self.line.truncate(start + added.len() - usize::from(continued));
        Ok(continued)
    }

    /// Skips blanks and comments, and returns whether there were any.
    fn skip_blanks(&mut self) -> Result<bool> {
        let mut skipped = false;
        loop {
            match self.line[self.at..] {
                [b' ' | b'\t' | b'\r' | 0x0b | 0x0c, ..] => self.at += 1,
                [b'/', b'/', ..] => self.at = self.line.len(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(skipped),
            }
            skipped = true;
        }
    }

    fn skip_block_comment(&mut self) -> Result {
        let start = self.loc();
        self.at += 2;
        loop {
            let mut rest = &self.line[self.at..];
            // Slashes are rare, and `skip_until` looks at a word at a time.
            while let Ok(length @ 1..) = rest.skip_until(b'/') {
                let end = self.line.len() - rest.len();
                if length > 1 && self.line[..end].ends_with(b"*/") {
                    self.at = end;
                    return Ok(());
                }
            }
            ensure!(self.next_line()?, start, "unterminated comment");
        }
    }

    /// The next token of this line, or `End`.
    pub(crate) fn token(&mut self) -> Result<PpToken> {
        let space_before = self.skip_blanks()?;
        let loc = self.loc();
        let (kind, length) = match &self.line[self.at..] {
            [] => (PpKind::End, 0),
            rest => scan_token(rest, self.session),
        };
        self.at += length;
        Ok(PpToken { kind, loc, space_before, painted: false })
    }

    pub(crate) fn rest_of_line(&mut self) -> Result<Vec<PpToken>> {
        let mut tokens = Vec::new();
        loop {
            match self.token()? {
                end if end.is_end() => return Ok(tokens),
                token => tokens.push(token),
            }
        }
    }

    /// Passes over the rest of the line without interning its names.
    pub(crate) fn skip_line(&mut self) -> Result {
        // Only a comment can carry on past the line.
        if !self.line[self.at..].contains(&b'/') {
            self.at = self.line.len();
        }
        loop {
            self.skip_blanks()?;
            self.at += match &self.line[self.at..] {
                [] => return Ok(()),
                rest @ [b'"' | b'\'', ..] => quoted_length(rest),
                rest => {
                    1 + rest[1..]
                        .iter()
                        .take_while(|byte| !matches!(byte, b'"' | b'\'' | b'/'))
                        .count()
                }
            };
        }
    }

    /// At the start of a line: takes the `#` of a directive, if there is one.
    pub(crate) fn take_hash(&mut self) -> Result<bool> {
        self.skip_blanks()?;
        let Some((Punct::Hash, length)) = Punct::scan(&self.line[self.at..]) else {
            return Ok(false);
        };
        self.at += length;
        Ok(true)
    }

    /// Takes a directive's name, if it has one. It is not interned: most are only skipped.
    pub(crate) fn take_word(&mut self) -> Result<(Word, Loc)> {
        self.skip_blanks()?;
        let (mut word, loc) = (Word::default(), self.loc());
        let letters = self.line[self.at..].iter().take_while(|&&byte| is_word_byte(byte));
        for (&byte, place) in
            letters.zip(&mut word.bytes).filter(|_| !self.line[self.at].is_ascii_digit())
        {
            *place = byte;
            word.length += 1;
        }
        self.at += word.length;
        Ok((word, loc))
    }

    /// Takes `<name>` or `"name"`, inside which nothing is an escape or a comment.
    pub(crate) fn take_header_name(&mut self) -> Result<Option<Vec<u8>>> {
        self.skip_blanks()?;
        let rest = &self.line[self.at..];
        let close = match rest.first() {
            Some(b'<') => b'>',
            Some(b'"') => b'"',
            _ => return Ok(None),
        };
        let name =
            rest[1..].iter().position(|&byte| byte == close).map(|end| rest[..end + 2].to_vec());
        self.at += name.as_ref().map_or(0, Vec::len);
        Ok(name)
    }
}
