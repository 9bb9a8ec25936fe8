//! Numbers, characters and strings. Each reader returns its value and the bytes that it took.

use super::ast::Literal;
use num_bigint::BigInt;

type Scanned<T> = Result<(T, usize), &'static str>;

/// A fraction's value is computed exactly, so its scale has to be bounded.
const LARGEST_EXPONENT: u32 = 100_000;

const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR",
    "SO", "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC",
    "FS", "GS", "RS", "US", "SP",
];

/// Appends the digits that start at `at`, and returns where they end. Underscores may precede a digit.
fn digits(text: &str, mut at: usize, radix: u32, values: &mut Vec<u8>) -> usize {
    loop {
        let rest = text[at..].trim_start_matches('_');
        let Some(digit) = rest.chars().next().and_then(|c| c.to_digit(radix)) else { return at };
        values.push(digit as u8);
        at = text.len() - rest.len() + 1;
    }
}

fn integer(digits: &[u8], radix: u32) -> BigInt {
    BigInt::from_radix_be(num_bigint::Sign::Plus, digits, radix).expect("digits of this radix")
}

fn radix_of(letter: u8) -> Option<u32> {
    match letter.to_ascii_lowercase() {
        b'x' => Some(16),
        b'o' => Some(8),
        b'b' => Some(2),
        _ => None,
    }
}

pub(super) fn number(text: &str) -> Scanned<Literal> {
    let mut values = Vec::new();
    if let [b'0', letter, ..] = text.as_bytes()
        && let Some(radix) = radix_of(*letter)
    {
        let end = digits(text, 2, radix, &mut values);
        if !values.is_empty() {
            return Ok((Literal::Integer(integer(&values, radix)), end));
        }
    }
    let whole_end = digits(text, 0, 10, &mut values);
    let whole_digits = values.len();
    let mut end = whole_end;
    if let [b'.', b'0'..=b'9', ..] = &text.as_bytes()[end..] {
        end = digits(text, end + 1, 10, &mut values);
    }
    let (exponent, end) = exponent(text, end)?;
    let value = integer(&values, 10);
    if end == whole_end {
        return Ok((Literal::Integer(value), end));
    }
    Ok((Literal::Fraction(value, exponent - (values.len() - whole_digits) as i32), end))
}

fn exponent(text: &str, at: usize) -> Scanned<i32> {
    let (sign, start) = match &text.as_bytes()[at..] {
        [b'e' | b'E', b'0'..=b'9', ..] => (1, at + 1),
        [b'e' | b'E', b'+', b'0'..=b'9', ..] => (1, at + 2),
        [b'e' | b'E', b'-', b'0'..=b'9', ..] => (-1, at + 2),
        _ => return Ok((0, at)),
    };
    let mut values = Vec::new();
    let end = digits(text, start, 10, &mut values);
    match u32::try_from(integer(&values, 10)) {
        Ok(size) if size <= LARGEST_EXPONENT => Ok((sign * size as i32, end)),
        _ => Err("this exponent is beyond the limit of 100000"),
    }
}

/// Reads what follows a backslash.
fn escape(text: &str) -> Scanned<u32> {
    let first = *text.as_bytes().first().ok_or("this literal is not closed")?;
    if let Some(index) = b"abfnrtv\\\"'".iter().position(|&letter| letter == first) {
        return Ok((b"\x07\x08\x0c\n\r\t\x0b\\\"'"[index].into(), 1));
    }
    let (radix, start) = match text.as_bytes() {
        [b'^', letter @ b'@'..=b'_', ..] => return Ok(((letter - b'@').into(), 2)),
        [b'0'..=b'9', ..] => (10, 0),
        [b'x' | b'X', ..] => (16, 1),
        [b'o' | b'O', ..] => (8, 1),
        // The first match is the longest, since `SOH` comes before `SO`.
        _ => {
            let mut names = CONTROL_NAMES.into_iter().zip(0..).chain([("DEL", 127)]);
            let found = names.find(|(name, _)| text.starts_with(name));
            return found.map(|(name, code)| (code, name.len())).ok_or("unknown escape sequence");
        }
    };
    let length = text[start..].chars().take_while(|c| c.is_digit(radix)).count();
    match u32::from_str_radix(&text[start..start + length], radix) {
        Ok(code) if code <= char::MAX.into() => Ok((code, start + length)),
        _ => Err("this numeric escape is not a character"),
    }
}

fn code_point(text: &str) -> Scanned<u32> {
    match text.chars().next() {
        None | Some('\n' | '\r') => Err("this literal is not closed"),
        Some('\\') => escape(&text[1..]).map(|(code, length)| (code, length + 1)),
        Some(c) if c.is_control() => Err("a control character in a literal must be escaped"),
        Some(char::REPLACEMENT_CHARACTER) => Err("this literal is not valid UTF-8"),
        Some(c) => Ok((c.into(), c.len_utf8())),
    }
}

pub(super) fn character(text: &str) -> Scanned<Literal> {
    let (code, length) = code_point(&text[1..])?;
    if text[1..].starts_with('\'') || !text[1 + length..].starts_with('\'') {
        return Err("a character literal holds exactly one character");
    }
    Ok((Literal::Char(code), length + 2))
}

pub(super) fn string(text: &str) -> Scanned<Literal> {
    let mut codes = Vec::new();
    let mut rest = &text[1..];
    while !rest.starts_with('"') {
        rest = match rest.as_bytes() {
            [b'\\', b'&', ..] => &rest[2..],
            [b'\\', space, ..] if space.is_ascii_whitespace() => {
                rest[1..].trim_start().strip_prefix('\\').ok_or("a string gap ends with `\\`")?
            }
            _ => {
                let (code, length) = code_point(rest)?;
                codes.push(code);
                &rest[length..]
            }
        };
    }
    Ok((Literal::String(codes.into()), text.len() - rest.len() + 1))
}
