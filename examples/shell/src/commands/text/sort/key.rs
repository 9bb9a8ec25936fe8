//! The parts of a line that `sort` compares, and how.

use std::cmp::Ordering;

use crate::{
    Options, Result,
    commands::text::{field_len, is_blank, span},
    parse, show,
    stop::fail,
};

#[derive(Clone, Copy, Default)]
struct Position {
    /// From 0.
    field: usize,
    /// From 1; 0 is the whole field.
    byte: usize,
    skips_blanks: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    start: Position,
    end: Option<Position>,
    delimiter: Option<u8>,
    numeric: bool,
    folded: bool,
    reversed: bool,
}

impl Key {
    /// Unless the sort is stable, the last is the whole line.
    pub(super) fn all(options: &Options, delimiter: Option<u8>) -> Result<Vec<Self>> {
        let global: Vec<u8> = b"bfnr".iter().copied().filter(|&flag| options.has(flag)).collect();
        let mut texts: Vec<_> = options.flags().filter(|it| it.0 == b'k').map(|it| it.1).collect();
        if texts.is_empty() {
            texts.push(b"1");
        }
        let key = |text| match Self::parse(text, &global) {
            Some(key) => Ok(Self { delimiter, ..key }),
            None => {
                fail!("invalid key '{}'; a key is FIELD[.BYTE][bfnr][,FIELD[.BYTE]]", show(text))
            }
        };
        let whole = Self { reversed: options.has(b'r'), ..Self::default() };
        let last = options.last_of(b"su").is_none().then_some(Ok(whole));
        texts.into_iter().map(key).chain(last).collect()
    }

    /// A key with no letter of its own has the global ones.
    fn parse(text: &[u8], global: &[u8]) -> Option<Self> {
        let inherited = if text.iter().any(u8::is_ascii_alphabetic) { &[] } else { global };
        let (mut key, mut ends) = (Self::default(), text.splitn(2, |&byte| byte == b','));
        key.start = key.position(ends.next()?, inherited)?;
        if let Some(end) = ends.next() {
            key.end = Some(key.position(end, inherited)?);
        }
        Some(key)
    }

    fn position(&mut self, text: &[u8], inherited: &[u8]) -> Option<Position> {
        let (numbers, letters) = text.split_at(span(text, |byte| !byte.is_ascii_alphabetic()));
        let mut numbers = numbers.splitn(2, |&byte| byte == b'.').map(parse::<usize>);
        let (field, byte) = (numbers.next()??.checked_sub(1)?, numbers.next().unwrap_or(Some(0))?);
        let mut skips_blanks = false;
        for letter in letters.iter().chain(inherited) {
            *match letter {
                b'b' => &mut skips_blanks,
                b'f' => &mut self.folded,
                b'n' => &mut self.numeric,
                b'r' => &mut self.reversed,
                _ => return None,
            } = true;
        }
        Some(Position { field, byte, skips_blanks })
    }

    fn field_end(&self, line: &[u8], start: usize) -> usize {
        match self.delimiter {
            Some(delimiter) => start + span(&line[start..], |&byte| byte != delimiter),
            None => start + field_len(&line[start..]),
        }
    }

    /// Where the position's field starts, and `bytes` further.
    fn offset(&self, line: &[u8], position: Position, bytes: usize) -> usize {
        let mut at = 0;
        for _ in 0..position.field.min(line.len()) {
            at = line.len().min(self.field_end(line, at) + usize::from(self.delimiter.is_some()));
        }
        at += if position.skips_blanks { span(&line[at..], is_blank) } else { 0 };
        line.len().min(at.saturating_add(bytes))
    }

    fn of<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        let start = self.offset(line, self.start, self.start.byte.saturating_sub(1));
        let end = match self.end {
            None => line.len(),
            Some(end @ Position { byte: 0, .. }) => {
                self.field_end(line, self.offset(line, Position { skips_blanks: false, ..end }, 0))
            }
            Some(end) => self.offset(line, end, end.byte),
        };
        &line[start..end.max(start)]
    }

    pub(super) fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        let (a, b) =
            if self.reversed { (self.of(b), self.of(a)) } else { (self.of(a), self.of(b)) };
        if self.numeric {
            Number::of(a).compare(&Number::of(b))
        } else if self.folded {
            a.iter().map(u8::to_ascii_uppercase).cmp(b.iter().map(u8::to_ascii_uppercase))
        } else {
            a.cmp(b)
        }
    }

    /// A piece of the key as a number. Lines that tie before it compare as their ranks do.
    pub(super) fn rank(&self, line: &[u8], piece: usize) -> u64 {
        let text = self.of(line);
        let rank = if self.numeric {
            Number::of(text).rank()
        } else {
            let text = &text[piece * PIECE..];
            let mut bytes = [0; 8];
            match text.first_chunk() {
                Some(first) => bytes = *first,
                None => bytes.iter_mut().zip(text).for_each(|(slot, &byte)| *slot = byte),
            }
            if self.folded {
                bytes.make_ascii_uppercase();
            }
            // The length tells a key that ends from one that goes on with zeros.
            bytes[PIECE] = text.len().min(PIECE + 1) as u8;
            u64::from_be_bytes(bytes)
        };
        if self.reversed { !rank } else { rank }
    }

    /// What of the key comes after that piece.
    pub(super) fn rest(&self, line: &[u8], piece: usize) -> Rest {
        match self.of(line) {
            text if self.numeric && Number::of(text).is_long() => Rest::Digits,
            text if !self.numeric && text.len() > (piece + 1) * PIECE => Rest::Pieces,
            _ => Rest::Nothing,
        }
    }
}

pub(super) enum Rest {
    Nothing,
    Pieces,
    /// More than a rank holds.
    Digits,
}

/// How many bytes, or digits, a rank holds.
const PIECE: usize = 7;
const DIGITS: usize = 13;

/// A decimal number of any length, with no needless zeros.
struct Number<'a> {
    negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
}

impl<'a> Number<'a> {
    fn of(text: &'a [u8]) -> Self {
        let text = &text[span(text, is_blank)..];
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let digits = &unsigned[span(unsigned, |&byte| byte == b'0')..];
        let (whole, rest) = digits.split_at(span(digits, u8::is_ascii_digit));
        let rest = rest.strip_prefix(b".").unwrap_or_default();
        let mut fraction = &rest[..span(rest, u8::is_ascii_digit)];
        while let [more @ .., b'0'] = fraction {
            fraction = more;
        }
        let negative = text.starts_with(b"-") && !(whole.is_empty() && fraction.is_empty());
        Self { negative, whole, fraction }
    }

    fn compare(&self, other: &Self) -> Ordering {
        let size = |it: &Self| (it.whole.len(), it.whole, it.fraction);
        let order = size(self).cmp(&size(other));
        other.negative.cmp(&self.negative).then(if self.negative { order.reverse() } else { order })
    }

    fn is_long(&self) -> bool {
        self.whole.len() + self.fraction.len() > DIGITS
    }

    /// The count of whole digits, the first digits at four bits each, and whether more follow.
    fn rank(&self) -> u64 {
        let digits = self.whole.iter().chain(self.fraction).zip((1..DIGITS + 1).rev());
        let leading = digits.fold(self.is_long().into(), |bits: u64, (digit, place)| {
            bits | u64::from(digit & 15) << (4 * place)
        });
        let size = if self.whole.len() < 127 {
            (self.whole.len() as u64) << 56 | leading
        } else {
            127 << 56
        };
        if self.negative { (1 << 63) - size } else { (1 << 63) + size }
    }
}
