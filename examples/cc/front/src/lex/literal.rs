//! The values of numbers, character constants and string literals (C99 6.4.4, 6.4.5).

use super::floating::{self, Extended};
use crate::error::{Loc, Result, printable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant {
    /// `longs` counts the `l`s of the suffix.
    Integer {
        value: u64,
        unsigned: bool,
        longs: u8,
        decimal: bool,
    },
    Float(f32),
    Double(f64),
    LongDouble(Extended),
    Character {
        value: i32,
        encoding: Encoding,
    },
}

/// What a literal's prefix asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Narrow,
    Wide,
    Utf16,
    Utf32,
}

impl Encoding {
    pub(crate) fn of(literal: &[u8]) -> Self {
        match literal {
            [b'L', ..] => Self::Wide,
            [b'U', ..] => Self::Utf32,
            [b'u', b'"' | b'\'', ..] => Self::Utf16,
            _ => Self::Narrow,
        }
    }

    pub(crate) fn unit_size(self) -> usize {
        match self {
            Self::Narrow => 1,
            Self::Utf16 => 2,
            Self::Wide | Self::Utf32 => 4,
        }
    }
}

/// A literal's text from its opening quote on.
fn without_prefix(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b"LuU8".contains(byte)).count()..]
}

pub(crate) fn is_string(text: &[u8]) -> bool {
    without_prefix(text).starts_with(b"\"")
}

/// The value of a number or a character constant.
pub(crate) fn constant(text: &[u8], loc: Loc) -> Result<Constant> {
    if matches!(text[0], b'0'..=b'9' | b'.') {
        return number(&String::from_utf8_lossy(text), loc);
    }
    ensure!(!is_string(text), loc, "expected a number, not a string");
    ensure!(
        without_prefix(text).starts_with(b"'"),
        loc,
        "stray '{}' in the program",
        text.escape_ascii()
    );
    let encoding = Encoding::of(text);
    let mut bytes = Vec::new();
    decode_quoted(text, encoding.unit_size(), &mut bytes, loc)?;
    ensure!(!bytes.is_empty(), loc, "empty character constant");
    let append = |value: i32, &byte: &u8| value << 8 | i32::from(byte);
    let value = match encoding {
        Encoding::Narrow if bytes.len() == 1 => (bytes[0] as i8).into(),
        Encoding::Narrow if bytes.len() <= 4 => bytes.iter().fold(0, append),
        _ if bytes.len() == encoding.unit_size() => bytes.iter().rev().fold(0, append),
        _ => bail!(loc, "the character constant is too long for its type"),
    };
    Ok(Constant::Character { value, encoding })
}

fn number(text: &str, loc: Loc) -> Result<Constant> {
    let (radix, body) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    };
    let invalid = || {
        crate::error::Fault::new(
            loc,
            format_args!("invalid number '{}'", printable(text.as_bytes())),
        )
    };
    if body.contains(if radix == 16 { ['.', 'p', 'P'] } else { ['.', 'e', 'E'] }) {
        return floating::parse(if radix == 16 { body } else { text }, radix == 16)
            .ok_or_else(invalid);
    }
    let (digits, suffix) =
        body.split_at(body.find(|c: char| !c.is_digit(radix)).unwrap_or(body.len()));
    let length = suffix
        .strip_prefix(['u', 'U'])
        .or_else(|| suffix.strip_suffix(['u', 'U']))
        .unwrap_or(suffix);
    if digits.is_empty() || !matches!(length, "" | "l" | "L" | "ll" | "LL") {
        return Err(invalid());
    }
    let Ok(value) = u64::from_str_radix(digits, radix) else {
        bail!(loc, "the integer constant is too large")
    };
    Ok(Constant::Integer {
        value,
        unsigned: length != suffix,
        longs: length.len() as u8,
        decimal: radix == 10,
    })
}

/// Appends a quoted literal's contents to `out`, as little-endian units of `unit` bytes.
pub(crate) fn decode_quoted(text: &[u8], unit: usize, out: &mut Vec<u8>, loc: Loc) -> Result {
    let text = without_prefix(text);
    let (quote, mut rest) = (text[0], &text[1..]);
    loop {
        let plain = rest.iter().take_while(|&&byte| byte != quote && byte != b'\\').count();
        if unit == 1 {
            out.extend_from_slice(&rest[..plain]);
        } else {
            String::from_utf8_lossy(&rest[..plain])
                .chars()
                .for_each(|character| encode(character, unit, out));
        }
        match &rest[plain..] {
            [b'\\', escaped @ ..] if !escaped.is_empty() => {
                rest = decode_escape(escaped, unit, out, loc)?
            }
            [last] if *last == quote => return Ok(()),
            _ => bail!(loc, "missing the closing {}", char::from(quote)),
        }
    }
}

fn encode(character: char, unit: usize, out: &mut Vec<u8>) {
    match unit {
        1 => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        2 => out
            .extend(character.encode_utf16(&mut [0; 2]).iter().flat_map(|half| half.to_le_bytes())),
        _ => out.extend(u32::from(character).to_le_bytes()),
    }
}

/// Takes up to `most` digits, and returns their value, saturated, and their count.
fn digits(text: &[u8], radix: u32, most: usize) -> (u64, usize) {
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| {
        (value.saturating_mul(radix.into()) | u64::from(digit), count + 1)
    })
}

/// Decodes what follows a backslash, and returns the text after it.
fn decode_escape<'t>(text: &'t [u8], unit: usize, out: &mut Vec<u8>, loc: Loc) -> Result<&'t [u8]> {
    let (value, length) = match text[0] {
        b'0'..=b'7' => digits(text, 8, 3),
        b'x' => match digits(&text[1..], 16, usize::MAX) {
            (_, 0) => bail!(loc, "'\\x' needs hexadecimal digits"),
            (value, count) => (value, count + 1),
        },
        letter @ (b'u' | b'U') => {
            let wanted = if letter == b'u' { 4 } else { 8 };
            let (value, count) = digits(&text[1..], 16, wanted);
            let Some(character) = char::from_u32(value as u32).filter(|_| count == wanted) else {
                bail!(loc, "invalid universal character name");
            };
            encode(character, unit, out);
            return Ok(&text[1 + count..]);
        }
        letter => match b"abfnrtve\\'\"?".iter().position(|&known| known == letter) {
            Some(index) => (b"\x07\x08\x0c\n\r\t\x0b\x1b\\'\"?"[index].into(), 1),
            None => bail!(loc, "unknown escape sequence '\\{}'", letter.escape_ascii()),
        },
    };
    ensure!(value >> (8 * unit) == 0, loc, "the escape sequence is out of range");
    out.extend_from_slice(&value.to_le_bytes()[..unit]);
    Ok(&text[length..])
}
