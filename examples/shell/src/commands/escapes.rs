//! Backslash escapes, for `echo`, `printf` and `tr`.

/// The byte that the text after a backslash stands for, and the rest.
pub(super) fn unescape(text: &[u8]) -> Option<(u8, &[u8])> {
    let digits = text.iter().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
    if digits != 0 {
        let value = text[..digits].iter().fold(0u8, |value, digit| (value << 3) | (digit - b'0'));
        return Some((value, &text[digits..]));
    }
    let (letter, rest) = text.split_first()?;
    let at = b"\\abefnrtv".iter().position(|it| it == letter)?;
    Some((b"\\\x07\x08\x1b\x0c\n\r\t\x0b"[at], rest))
}

/// Hands `write` the text as `echo` prints it. Returns false if `\c` ends all output.
pub(super) fn echo_text<E>(
    mut text: &[u8],
    mut write: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<bool, E> {
    while let Some(at) = text.iter().position(|&byte| byte == b'\\') {
        write(&text[..at])?;
        let (byte, rest) = match &text[at + 1..] {
            [b'c', ..] => return Ok(false),
            [b'0', octal @ ..] if matches!(octal, [b'0'..=b'7', ..]) => unescape(octal),
            other => unescape(other),
        }
        .unwrap_or((b'\\', &text[at + 1..]));
        write(&[byte])?;
        text = rest;
    }
    write(text).map(|()| true)
}
