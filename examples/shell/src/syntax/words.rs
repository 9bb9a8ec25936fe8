//! Words: quotes, and all that starts with `$`.

use super::{Node, Operation, Parser, Part, Word, cursor::ends_word};
use crate::{
    Bytes, Result,
    limits::{Grow, copy},
    variables::name_len,
};

/// What a run of parts stands in, which says what ends it and what is special.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    Bare,
    Double,
    Document,
    Braces { quoted: bool },
    Arithmetic,
}

impl Quoting {
    fn is_quoted(self) -> bool {
        !matches!(self, Self::Bare | Self::Braces { quoted: false })
    }

    fn escapes(self, byte: u8) -> bool {
        match byte {
            b'$' | b'`' | b'\\' => true,
            b'"' => self != Self::Document,
            b'}' if matches!(self, Self::Braces { .. }) => true,
            _ => !self.is_quoted(),
        }
    }
}

impl Parser<'_> {
    pub(super) fn word(&mut self) -> Result<Option<Word>> {
        match self.skip_blanks()? {
            Some(byte) if !ends_word(byte) => self.parts(Quoting::Bare).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn required_word(&mut self) -> Result<Word> {
        self.word()?.ok_or_else(|| self.unexpected(""))
    }

    pub(super) fn assignment(&mut self) -> Result<Option<(Bytes, Word)>> {
        let len = name_len(self.rest());
        if len == 0 || self.rest().get(len) != Some(&b'=') {
            return Ok(None);
        }
        let name = copy(&self.rest()[..len])?;
        self.at += len + 1;
        Ok(Some((name, self.parts(Quoting::Bare)?)))
    }

    pub(super) fn parts(&mut self, quoting: Quoting) -> Result<Word> {
        let mut word = Vec::new();
        if !quoting.is_quoted()
            && let [b'~', rest @ ..] = self.rest()
            && rest.first().is_none_or(|&next| ends_word(next) || b"/}".contains(&next))
        {
            self.at += 1;
            word.push(Part::Home);
        }
        self.nested(|parser| parser.add_parts(&mut word, quoting)).map(|()| word)
    }

    fn add_parts(&mut self, word: &mut Word, quoting: Quoting) -> Result {
        let (quoted, mut parentheses) = (quoting.is_quoted(), 0u32);
        while let Some(byte) = self.peek()? {
            if quoting == Quoting::Bare && ends_word(byte) {
                return Ok(());
            }
            self.at += 1;
            match (byte, quoting) {
                (b'"', Quoting::Double) | (b'}', Quoting::Braces { .. }) => return Ok(()),
                (b')', Quoting::Arithmetic) if parentheses == 0 => return self.expect(")"),
                (b'(' | b')', Quoting::Arithmetic) => {
                    parentheses = if byte == b'(' { parentheses + 1 } else { parentheses - 1 };
                    self.add_text(word, &[byte], true)?;
                }
                (b'\\', _) => match self.peek_raw()?.filter(|&next| quoting.escapes(next)) {
                    Some(next) => {
                        self.at += 1;
                        self.add_text(word, &[next], true)?;
                    }
                    None => self.add_text(word, b"\\", true)?,
                },
                (b'\'', _) if !quoted => self.single_quotes(word)?,
                (b'"', _) if quoting != Quoting::Document => match self.eat("\"")? {
                    true => self.add_text(word, b"", true)?,
                    false => self.add_parts(word, Quoting::Double)?,
                },
                (b'$', _) => self.dollar(word, quoted)?,
                (b'`', _) => self.backquotes(word, quoting)?,
                _ => self.add_text(word, &[byte], quoted)?,
            }
        }
        match quoting {
            Quoting::Bare | Quoting::Document => Ok(()),
            Quoting::Double => Err(self.error("unterminated quoted string")),
            Quoting::Braces { .. } => Err(self.error("missing \"}\"")),
            Quoting::Arithmetic => Err(self.error("missing \"))\"")),
        }
    }

    fn add_text(&mut self, word: &mut Word, bytes: &[u8], quoted: bool) -> Result {
        match word.last_mut() {
            Some(Part::Text { text, quoted: same }) if *same == quoted => text.try_extend(bytes),
            _ => self.add(word, Part::Text { text: bytes.into(), quoted }),
        }
    }

    fn next_in_quotes(&mut self) -> Result<u8> {
        let byte = self.peek_raw()?.ok_or_else(|| self.error("unterminated quoted string"))?;
        self.at += 1;
        Ok(byte)
    }

    fn single_quotes(&mut self, word: &mut Word) -> Result {
        self.add_text(word, b"", true)?;
        loop {
            match self.next_in_quotes()? {
                b'\'' => return Ok(()),
                byte => self.add_text(word, &[byte], true)?,
            }
        }
    }

    #[inline(never)]
    fn backquotes(&mut self, word: &mut Word, quoting: Quoting) -> Result {
        let mut text = Vec::new();
        loop {
            match (self.next_in_quotes()?, self.rest().first()) {
                (b'`', _) => break,
                (b'\\', Some(&next))
                    if b"$`\\".contains(&next) || (next == b'"' && quoting == Quoting::Double) =>
                {
                    text.try_push(self.next_in_quotes()?)?;
                }
                (byte, _) => text.try_push(byte)?,
            }
        }
        let body = self.within(text, |parser| {
            let list = parser.list()?;
            if parser.peek()?.is_some() { Err(parser.unexpected("")) } else { Ok(list) }
        })?;
        self.add(word, Part::Command { body: Box::new(body), quoted: quoting.is_quoted() })
    }

    fn dollar(&mut self, word: &mut Word, quoted: bool) -> Result {
        let part = if self.eat("((")? {
            Part::Arithmetic { expression: self.parts(Quoting::Arithmetic)?, quoted }
        } else if self.eat("(")? {
            Part::Command { body: self.substitution()?, quoted }
        } else if self.eat("{")? {
            self.braces(quoted)?
        } else if !quoted && self.rest().starts_with(b"'") {
            return Err(self.error("$'..' is not supported; use printf"));
        } else if let Some(name) = self.parameter_name(1)? {
            Part::Parameter { name, operation: None, quoted }
        } else {
            return self.add_text(word, b"$", quoted);
        };
        self.add(word, part)
    }

    fn substitution(&mut self) -> Result<Box<Node>> {
        // A newline in here does not start the here-documents of the command around it.
        let mut outer = std::mem::take(&mut self.documents);
        let body = Box::new(self.list()?);
        outer.append(&mut self.documents);
        self.documents = outer;
        self.expect(")").map(|()| body)
    }

    fn parameter_name(&mut self, most_digits: usize) -> Result<Option<Bytes>> {
        let rest = self.rest();
        let len = match rest.first() {
            Some(b'@' | b'*' | b'#' | b'?' | b'-' | b'$' | b'!') => 1,
            Some(b'0'..=b'9') => {
                rest.iter().take(most_digits).take_while(|it| it.is_ascii_digit()).count()
            }
            _ => name_len(rest),
        };
        let name = copy(&rest[..len])?;
        self.at += len;
        Ok(Some(name).filter(|_| len != 0))
    }

    #[inline(never)]
    fn braces(&mut self, quoted: bool) -> Result<Part> {
        let is_length = matches!(self.rest(), [b'#', next, ..] if !b"}:-=+%".contains(next));
        self.at += usize::from(is_length);
        let name =
            self.parameter_name(usize::MAX)?.ok_or_else(|| self.error("bad substitution"))?;
        let colon = !is_length && self.eat(":")?;
        let sign = self.peek()?;
        self.at += usize::from(sign.is_some());
        let operation = match sign {
            Some(b'}') if !colon => is_length.then_some(Operation::Length),
            Some(sign @ (b'-' | b'=' | b'?' | b'+')) if !is_length => {
                let word = self.parts(Quoting::Braces { quoted })?;
                Some(Operation::Default { sign, colon, word })
            }
            Some(sign @ (b'#' | b'%')) if !is_length && !colon => {
                let suffix = sign == b'%';
                let longest = self.eat(if suffix { "%" } else { "#" })?;
                let pattern = self.parts(Quoting::Braces { quoted: false })?;
                Some(Operation::Trim { suffix, longest, pattern })
            }
            _ => return Err(self.error("bad substitution")),
        };
        Ok(Part::Parameter { name, operation: operation.map(Box::new), quoted })
    }
}
