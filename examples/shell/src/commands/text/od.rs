//! `od`.

use std::fmt::Write;

use crate::{Call, Options, Result, expand::arithmetic::integer, show, stop::fail};

const MAX_WIDTH: u64 = 256;

#[derive(Clone, Copy)]
struct Format {
    letter: u8,
    size: usize,
}

impl Format {
    fn digits(self) -> usize {
        let bits = self.size * 8;
        match self.letter {
            b'c' => 3,
            b'o' => bits.div_ceil(3),
            b'x' => bits / 4,
            b'u' => (u64::MAX >> (64 - bits)).ilog10() as usize + 1,
            _ => (u64::MAX >> (65 - bits)).ilog10() as usize + 2,
        }
    }

    /// Adds `bytes` as one value, at the right of `width` columns.
    fn add(self, line: &mut String, bytes: &[u8], digits: usize, width: usize) {
        let value = bytes.iter().rfold(0u64, |value, &byte| value << 8 | u64::from(byte));
        let unused = 64 - self.size * 8;
        line.extend(std::iter::repeat_n(' ', width - digits));
        // A `String` takes all that is written to it.
        _ = match self.letter {
            b'x' => write!(line, "{value:0digits$x}"),
            b'u' => write!(line, "{value:digits$}"),
            b'd' => write!(line, "{:digits$}", (value << unused).cast_signed() >> unused),
            b'c' if (0x20..0x7f).contains(&value) => write!(line, "  {}", char::from(bytes[0])),
            b'c' if let Some(at) =
                b"\0\x07\x08\t\n\x0b\x0c\r".iter().position(|&it| it == bytes[0]) =>
            {
                write!(line, " \\{}", &"0abtnvfr"[at..=at])
            }
            _ => write!(line, "{value:0digits$o}"),
        };
    }
}

fn formats(options: &Options) -> Result<Vec<Format>> {
    let mut formats = Vec::new();
    for (flag, value) in options.flags() {
        let mut text: &[u8] = match flag {
            b'b' => b"o1",
            b'c' => b"c",
            b'd' => b"u2",
            b'o' => b"o2",
            b'x' => b"x2",
            b't' => value,
            _ => continue,
        };
        while let Some(&letter) = text.split_off_first() {
            let (size, rest) = match (letter, text) {
                (b'c', rest) => (1, rest),
                (b'd' | b'o' | b'u' | b'x', [size @ (b'1' | b'2' | b'4' | b'8'), rest @ ..]) => {
                    (size - b'0', rest)
                }
                (b'd' | b'o' | b'u' | b'x', rest) => (4, rest),
                _ => fail!(
                    "unknown type '{}'; there are c, and d, o, u or x with 1, 2, 4 or 8",
                    show(value)
                ),
            };
            formats.push(Format { letter, size: size.into() });
            text = rest;
        }
    }
    Ok(if formats.is_empty() { vec![Format { letter: b'o', size: 2 }] } else { formats })
}

struct Dump {
    formats: Vec<Format>,
    radix: u8,
    width: usize,
    shows_repeats: bool,
    offset: u64,
    row: Vec<u8>,
    previous: Vec<u8>,
    is_repeating: bool,
}

impl Dump {
    fn address(&self) -> String {
        match self.radix {
            b'o' => format!("{:07o}", self.offset),
            b'd' => format!("{:07}", self.offset),
            b'x' => format!("{:06x}", self.offset),
            _ => String::new(),
        }
    }

    fn print_row(&mut self, call: &mut Call) -> Result {
        let repeats = self.row == self.previous && !self.shows_repeats;
        match (repeats, std::mem::replace(&mut self.is_repeating, repeats)) {
            (true, true) => {}
            (true, false) => call.write("*\n")?,
            (false, _) => self.print_values(call)?,
        }
        self.offset += self.row.len() as u64;
        std::mem::swap(&mut self.row, &mut self.previous);
        self.row.clear();
        Ok(())
    }

    /// Narrow formats are spread out, so that values stand under the same bytes.
    fn print_values(&self, call: &mut Call) -> Result {
        let columns = |format: &Format| (format.digits() + 1) * (self.width / format.size);
        let widest = self.formats.iter().map(columns).max().unwrap_or(0);
        let mut line = self.address();
        let margin = line.len();
        for format in &self.formats {
            let (fields, spare, digits) =
                (self.width / format.size, widest - columns(format), format.digits());
            for (left, bytes) in (0..fields).rev().zip(self.row.chunks(format.size)) {
                let padding = spare * (left + 1) / fields - spare * left / fields;
                format.add(&mut line, bytes, digits, digits + 1 + padding);
            }
            call.write_line(&line)?;
            line.clear();
            line.extend(std::iter::repeat_n(' ', margin));
        }
        Ok(())
    }
}

pub(crate) fn od(call: &mut Call) -> Result {
    let options = call.options("A:N:bcdj:ot:vw:x")?;
    let amount = |flag, default| match options.value(flag) {
        None => Ok(default),
        Some(text) if let Some(count @ 0..) = integer(text) => Ok(count.cast_unsigned()),
        Some(text) => fail!("invalid number '{}'", show(text)),
    };
    let (offset, mut left, width) = (amount(b'j', 0)?, amount(b'N', u64::MAX)?, amount(b'w', 16)?);
    let formats = formats(&options)?;
    if !(1..=MAX_WIDTH).contains(&width) || formats.iter().any(|it| width % it.size as u64 != 0) {
        fail!("the width must be a multiple of each type's size, up to {MAX_WIDTH}");
    }
    let &[radix @ (b'd' | b'n' | b'o' | b'x')] = options.value(b'A').unwrap_or(b"o") else {
        fail!("the radix is d, n, o or x");
    };
    let (width, shows_repeats, mut to_skip) = (width as usize, options.has(b'v'), offset);
    let (row, previous, is_repeating) = <_>::default();
    let mut dump =
        Dump { formats, radix, width, shows_repeats, offset, row, previous, is_repeating };
    call.for_each(options.inputs(), |call, name| {
        let mut input = call.open(name)?;
        while (left, to_skip) != (0, 0)
            && let block @ [_, ..] = input.fill()?
        {
            let wanted =
                if to_skip != 0 { to_skip } else { left.min((width - dump.row.len()) as u64) };
            let len = wanted.min(block.len() as u64);
            if to_skip != 0 {
                to_skip -= len;
            } else {
                left -= len;
                dump.row.extend(&block[..len as usize]);
            }
            input.consume(len as usize);
            if dump.row.len() == width {
                dump.print_row(call)?;
            }
        }
        Ok(())
    })?;
    if to_skip != 0 {
        fail!("cannot skip past the end of the input");
    }
    if !dump.row.is_empty() {
        dump.print_row(call)?;
    }
    if radix == b'n' { Ok(()) } else { call.write_line(dump.address()) }
}
