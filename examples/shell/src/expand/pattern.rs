//! Patterns with `*`, `?` and `[..]`, over bytes.

use crate::{Bytes, Result, limits::Grow};

/// Adds a pattern that matches just `text`.
pub(crate) fn escape(text: &[u8], pattern: &mut Bytes) -> Result {
    pattern.make_room(text.len() * 2)?;
    for &byte in text {
        if b"*?[]\\!-^".contains(&byte) {
            pattern.push(b'\\');
        }
        pattern.push(byte);
    }
    Ok(())
}

/// The one text that `pattern` matches, if it has no wildcard.
pub(crate) fn literal(mut pattern: &[u8]) -> Option<Bytes> {
    let mut text = Vec::new();
    while let Some((byte, rest)) = next_byte(pattern) {
        match pattern {
            [b'*' | b'?', ..] => return None,
            [b'[', set @ ..] if in_set(set, 0).is_some() => return None,
            _ => text.push(byte),
        }
        pattern = rest;
    }
    Some(text)
}

/// Only the last `*` is ever retried, so the time is at most the product of the lengths.
pub(crate) fn matches(mut pattern: &[u8], mut text: &[u8]) -> bool {
    let mut retry = None;
    loop {
        match (pattern, text) {
            ([b'*'], _) | ([], []) => return true,
            ([b'*', rest @ ..], _) => (pattern, retry) = (rest, Some((rest, text))),
            (_, []) => return false,
            (_, [byte, after @ ..]) => match (step(pattern, *byte), retry) {
                (Some(rest), _) => (pattern, text) = (rest, after),
                (None, Some((rest, [_, later @ ..]))) => {
                    (pattern, text, retry) = (rest, later, Some((rest, later)));
                }
                (None, _) => return false,
            },
        }
    }
}

/// `text` without the shortest or longest prefix or suffix that matches.
pub(crate) fn trim<'a>(pattern: &[u8], text: &'a [u8], suffix: bool, longest: bool) -> &'a [u8] {
    // Most cuts fail on a literal byte at the pattern's inner end, which spares matching the rest.
    let inner = if suffix { pattern.first() } else { pattern.last() };
    let inner = inner.filter(|byte| !b"*?[]\\".contains(byte));
    let cut = |len: usize| {
        let (front, back) = text.split_at(if suffix { text.len() - len } else { len });
        let (gone, kept, edge) =
            if suffix { (back, front, back.first()) } else { (front, back, front.last()) };
        ((inner.is_none() || inner == edge) && matches(pattern, gone)).then_some(kept)
    };
    let mut lengths = 0..=text.len();
    if longest { lengths.rev().find_map(cut) } else { lengths.find_map(cut) }.unwrap_or(text)
}

/// The test for a class such as `alpha`, in the C locale.
pub(crate) fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

/// The name in the `[:name:]` that `text` starts with, and what follows.
pub(crate) fn split_class(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inner = text.strip_prefix(b"[:")?;
    let (name, rest) =
        inner.split_at(inner.iter().take_while(|it| it.is_ascii_lowercase()).count());
    Some((name, rest.strip_prefix(b":]")?))
}

fn next_byte(pattern: &[u8]) -> Option<(u8, &[u8])> {
    match pattern {
        [b'\\', byte, rest @ ..] | [byte, rest @ ..] => Some((*byte, rest)),
        [] => None,
    }
}

/// The rest of the pattern, if its first item matches `byte`.
fn step(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    match pattern {
        [b'?', rest @ ..] => Some(rest),
        [b'[', set @ ..] if let Some((found, rest)) = in_set(set, byte) => found.then_some(rest),
        _ => next_byte(pattern).filter(|&(wanted, _)| wanted == byte).map(|(_, rest)| rest),
    }
}

/// Whether `byte` is in the set, and what follows its `]`; `None` if it has no `]`.
fn in_set(set: &[u8], byte: u8) -> Option<(bool, &[u8])> {
    let negated = set.first() == Some(&b'!');
    let (mut rest, mut found) = (&set[usize::from(negated)..], false);
    loop {
        if let Some((name, after)) = split_class(rest) {
            found |= class(name).is_some_and(|contains| contains(&byte));
            rest = after;
        } else {
            let (low, after) = next_byte(rest)?;
            let (high, after) = match after {
                [b'-', end @ ..] if !end.starts_with(b"]") => next_byte(end)?,
                _ => (low, after),
            };
            found |= (low..=high).contains(&byte);
            rest = after;
        }
        if let [b']', after @ ..] = rest {
            return Some((found != negated, after));
        }
    }
}
