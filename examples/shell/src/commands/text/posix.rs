//! Writes a POSIX pattern in regex-automata's syntax.

use std::fmt::Write;

use super::span;
use crate::{Result, expand::pattern, show, stop::fail};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Basic,
    Extended,
    Fixed,
}

pub(super) fn translate(pattern: &[u8], dialect: Dialect, out: &mut String) -> Result {
    Translator { rest: pattern, dialect, out }.translate()
}

struct Translator<'a> {
    rest: &'a [u8],
    dialect: Dialect,
    out: &'a mut String,
}

impl Translator<'_> {
    fn translate(mut self) -> Result {
        let (mut groups, mut has_atom, mut at_start) = (0u32, false, true);
        let is_basic = self.dialect == Dialect::Basic;
        while let Some(&first) = self.rest.split_off_first() {
            if self.dialect == Dialect::Fixed {
                self.literal(first);
                continue;
            }
            let escaped = first == b'\\';
            let Some(&byte) = (if escaped { self.rest.split_off_first() } else { Some(&first) })
            else {
                fail!("trailing backslash");
            };
            let is_operator = escaped == is_basic;
            let at_end = matches!(self.rest, [] | [b'\\', b')' | b'|', ..]);
            let was_at_start =
                std::mem::replace(&mut at_start, is_operator && b"(|".contains(&byte));
            let mut is_atom = true;
            match byte {
                b'(' if is_operator => {
                    (groups, is_atom) = (groups + 1, false);
                    *self.out += "(?:";
                }
                b')' if is_operator && groups != 0 => {
                    groups -= 1;
                    self.out.push(')');
                }
                b')' if is_operator && is_basic => fail!("unmatched \\)"),
                b'|' if is_operator => is_atom = self.operator(byte),
                b'^' if !escaped && (!is_basic || was_at_start) => is_atom = self.operator(byte),
                b'$' if !escaped && (!is_basic || at_end) => _ = self.operator(byte),
                b'.' if !escaped => _ = self.operator(byte),
                b'*' if !escaped && has_atom => *self.out += "{0,}",
                b'+' if is_operator && has_atom => *self.out += "{1,}",
                b'?' if is_operator && has_atom => *self.out += "{0,1}",
                b'*' | b'+' | b'?' if !escaped && !is_basic => is_atom = false,
                b'{' if is_operator && has_atom => self.interval()?,
                b'[' if !escaped => self.bracket()?,
                _ if escaped => self.escape(byte)?,
                _ => self.literal(byte),
            }
            has_atom = is_atom;
        }
        if groups != 0 {
            fail!("unmatched (");
        }
        Ok(())
    }

    /// Returns false: nothing is there to repeat.
    fn operator(&mut self, byte: u8) -> bool {
        self.out.push(byte.into());
        false
    }

    fn literal(&mut self, byte: u8) {
        if byte.is_ascii_alphanumeric() {
            self.out.push(byte.into());
        } else {
            _ = write!(self.out, "\\x{byte:02x}");
        }
    }

    fn escape(&mut self, byte: u8) -> Result {
        match byte {
            b'1'..=b'9' => fail!("back-references are not supported"),
            b'<' | b'>' | b'b' | b'B' => self.out.extend(['\\', byte.into()]),
            b'w' | b'W' | b's' | b'S' => _ = write!(self.out, "[\\{}--\\n]", char::from(byte)),
            _ if byte.is_ascii_alphabetic() => fail!("unknown escape \\{}", char::from(byte)),
            _ => self.literal(byte),
        }
        Ok(())
    }

    fn interval(&mut self) -> Result {
        let close: &[u8] = if self.dialect == Dialect::Basic { b"\\}" } else { b"}" };
        let (inner, after) =
            self.rest.split_at(span(self.rest, |it| it.is_ascii_digit() || *it == b','));
        let Some(after) = after.strip_prefix(close).filter(|_| !inner.is_empty()) else {
            if self.dialect == Dialect::Basic {
                fail!("unmatched \\{{");
            }
            self.literal(b'{');
            return Ok(());
        };
        let inner = show(inner);
        let (low, high) = inner.split_once(',').unwrap_or((&inner, &inner));
        let bound = |text: &str, absent| {
            if text.is_empty() { Some(absent) } else { text.parse::<u16>().ok() }
        };
        match bound(low, 0).zip(bound(high, u16::MAX)) {
            Some((least, most)) if least <= most => _ = write!(self.out, "{{{least},{high}}}"),
            _ => fail!("invalid repetition {{{inner}}}"),
        }
        self.rest = after;
        Ok(())
    }

    fn bracket(&mut self) -> Result {
        let negated = self.rest.starts_with(b"^");
        *self.out += if negated { "[[^" } else { "[[" };
        self.rest = &self.rest[usize::from(negated)..];
        loop {
            self.rest = match self.rest {
                rest if let Some((name, after)) = pattern::split_class(rest) => {
                    if pattern::class(name).is_none() {
                        fail!("unknown class '{}'", show(name));
                    }
                    _ = write!(self.out, "[:{}:]", show(name));
                    after
                }
                [b'[', b'.' | b'=' | b':', ..] => fail!("invalid class in [ ]"),
                [low, b'-', high, after @ ..] if *high != b']' => {
                    if high < low {
                        fail!("invalid range end");
                    }
                    _ = write!(self.out, "\\x{low:02x}-\\x{high:02x}");
                    after
                }
                [byte, after @ ..] => {
                    self.literal(*byte);
                    after
                }
                [] => fail!("unmatched ["),
            };
            if let [b']', after @ ..] = self.rest {
                self.rest = after;
                *self.out += "]--\\n]";
                return Ok(());
            }
        }
    }
}
