//! Strings, characters and booleans.

use core::fmt::{Alignment, Result};

use super::{Scalar, pad};
use crate::backwards::Backwards;
use crate::kind::Kind;
use crate::options::Spec;
use crate::out::Out;

// SAFETY: it prepends nothing.
unsafe impl Scalar for str {
    #[inline(always)]
    fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
        Some(match kind {
            Kind::Debug => quoted(out, self, "\""),
            _ => display(out, self, spec),
        })
    }
}

// SAFETY: it prepends nothing.
#[cfg(feature = "alloc")]
unsafe impl Scalar for alloc::string::String {
    #[inline(always)]
    fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
        self.as_str().write(out, kind, spec)
    }
}

// SAFETY: it prepends nothing.
unsafe impl Scalar for char {
    #[inline(always)]
    fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
        let mut buffer = [0; 4];
        let text = encode(*self, &mut buffer);
        Some(match kind {
            Kind::Debug => quoted(out, text, "'"),
            _ => display(out, text, spec),
        })
    }
}

// SAFETY: "false" is the longer word.
unsafe impl Scalar for bool {
    #[inline(always)]
    fn write(&self, out: &mut Out<'_>, _: Kind, spec: &Spec) -> Option<Result> {
        Some(display(out, word(*self), spec))
    }

    #[inline(always)]
    fn max_len(_: Kind, spec: &Spec) -> Option<usize> {
        (!spec.width.is_set() && !spec.precision.is_set()).then_some(word(false).len())
    }

    #[inline(always)]
    unsafe fn prepend<'a>(&self, text: Backwards<'a>, _: Kind, _: &Spec) -> Backwards<'a> {
        // SAFETY: the caller's promise.
        unsafe { text.text(word(*self)) }
    }
}

// SAFETY: it prepends nothing.
unsafe impl Scalar for () {
    #[inline(always)]
    fn write(&self, out: &mut Out<'_>, _: Kind, spec: &Spec) -> Option<Result> {
        Some(display(out, "()", spec))
    }
}

#[inline(always)]
fn word(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

#[inline(never)]
fn encode(character: char, buffer: &mut [u8; 4]) -> &str {
    character.encode_utf8(buffer)
}

#[inline(always)]
fn display(out: &mut Out<'_>, text: &str, spec: &Spec) -> Result {
    let text = match spec.precision.get(out.precision) {
        Some(count) => truncated(text, count.into()),
        None => text,
    };
    if spec.width.is_set() { padded(out, text, spec) } else { out.text(text) }
}

fn starts_character(byte: u8) -> bool {
    byte.cast_signed() >= -0x40
}

/// The first `count` characters of `text`.
fn truncated(text: &str, count: usize) -> &str {
    let mut starts = text.bytes().enumerate().filter(|&(_, byte)| starts_character(byte));
    starts.nth(count).and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

fn padded(out: &mut Out<'_>, text: &str, spec: &Spec) -> Result {
    // `chars().count()` is tuned for long strings, and is several times this size.
    let len = text.bytes().filter(|&byte| starts_character(byte)).count();
    let trailing = pad::before(out, spec, Alignment::Left, len)?;
    out.text(text)?;
    pad::after(out, spec, trailing)
}

/// `Debug` for strings and characters, which ignores all options.
fn quoted(out: &mut Out<'_>, text: &str, quote: &str) -> Result {
    out.text(quote)?;
    let mut unwritten = 0;
    for (index, character) in text.char_indices() {
        if matches!(character, ' '..='~')
            && character != '\\'
            && !quote.as_bytes().contains(&(character as u8))
        {
            continue;
        }
        let escape = character.escape_debug();
        if escape.len() > 1 {
            out.text(text.get(unwritten..index).unwrap_or_default())?;
            unwritten = index + character.len_utf8();
            for part in escape {
                out.text(encode(part, &mut [0; 4]))?;
            }
        }
    }
    out.text(text.get(unwritten..).unwrap_or_default())?;
    out.text(quote)
}
