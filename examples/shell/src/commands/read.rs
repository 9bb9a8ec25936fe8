//! `read`.

use std::ops::Range;

use crate::{
    Bytes, Call, Reader, Result,
    limits::{Grow, copy},
};

/// A line, without the backslashes that escaped some of its bytes.
#[derive(Default)]
struct Line {
    text: Bytes,
    escaped: Vec<usize>,
    has_newline: bool,
}

impl Line {
    fn read(input: &mut Reader, raw: bool) -> Result<Self> {
        let mut line = Self::default();
        'lines: loop {
            let mut rest = input.line()?;
            while let Some(at) = memchr::memchr(b'\\', rest).filter(|_| !raw) {
                line.text.try_extend(&rest[..at])?;
                match rest.get(at + 1) {
                    Some(b'\n') | None => continue 'lines,
                    Some(&byte) => {
                        line.escaped.try_push(line.text.len())?;
                        line.text.try_push(byte)?;
                    }
                }
                rest = &rest[at + 2..];
            }
            line.has_newline = rest.ends_with(b"\n");
            line.text.try_extend(&rest[..rest.len() - usize::from(line.has_newline)])?;
            return Ok(line);
        }
    }

    /// Takes a field and its separator from the start of `rest`. The last takes all that is left.
    fn field(&self, rest: &mut Range<usize>, separators: &[u8], is_last: bool) -> &[u8] {
        let separates = |at: &usize| {
            separators.iter().any(|&it| it == self.text[*at])
                && self.escaped.binary_search(at).is_err()
        };
        let is_space = |at: &usize| matches!(self.text[*at], b' ' | b'\t' | b'\n') && separates(at);
        let past_spaces =
            |from: usize, end: usize| (from..end).find(|at| !is_space(at)).unwrap_or(end);
        let start = past_spaces(rest.start, rest.end);
        rest.end = (start..rest.end).rfind(|at| !is_space(at)).map_or(start, |at| at + 1);
        let end = (start..rest.end).find(separates).unwrap_or(rest.end);
        rest.start = past_spaces(end, rest.end);
        rest.start += usize::from(rest.start < rest.end && separates(&rest.start));
        &self.text[start..if is_last && rest.start < rest.end { rest.end } else { end }]
    }
}

pub(super) fn read(call: &mut Call) -> Result {
    call.error_status = 2;
    let options = call.options("+p:r")?;
    let names = options.between(1, usize::MAX)?;
    if let Some(prompt) = options.value(b'p').filter(|_| call.shell.stream(0).is_console()) {
        call.shell.write(2, prompt)?;
    }
    let line = Line::read(&mut Reader::new(call.shell.stream(0), call.shell)?, options.has(b'r'))?;
    let (mut rest, separators) = (0..line.text.len(), copy(call.shell.separators())?);
    for (index, name) in names.iter().enumerate() {
        let value = line.field(&mut rest, &separators, index + 1 == names.len());
        call.shell.variables.set(name, copy(value)?)?;
    }
    call.status = (!line.has_newline).into();
    Ok(())
}
