//! `echo` and `printf`.

use super::escapes::{echo_text, unescape};
use crate::{
    Bytes, Call, Result, Stop, expand::arithmetic::integer, limits::Grow, options::number, parse,
    show, stop::fail,
};

/// As in dash, escapes always work and `-n` is the only flag.
pub(super) fn echo(call: &mut Call) -> Result {
    let (args, end) = match call.args {
        [flag, args @ ..] if flag == b"-n" => (args, ""),
        args => (args, "\n"),
    };
    for (index, arg) in args.iter().enumerate() {
        call.write(&b" "[..index.min(1)])?;
        if !echo_text(arg, |bytes| call.write(bytes))? {
            return Ok(());
        }
    }
    call.write(end)
}

pub(super) fn printf(call: &mut Call) -> Result {
    let (format, mut args) = match call.args {
        [dashes, format, args @ ..] if dashes == b"--" => (format, args),
        [format, args @ ..] => (format, args),
        [] => fail!("missing format"),
    };
    loop {
        let count = args.len();
        if !print_once(call, format, &mut args)? || args.is_empty() || args.len() == count {
            return Ok(());
        }
    }
}

/// Returns false if `\c` ends all output.
fn print_once(call: &mut Call, mut format: &[u8], args: &mut &[Bytes]) -> Result<bool> {
    while let Some(at) = format.iter().position(|byte| matches!(byte, b'%' | b'\\')) {
        call.write(&format[..at])?;
        let (byte, rest) = match &format[at..] {
            [b'%', b'%', rest @ ..] => (b'%', rest),
            [b'\\', rest @ ..] => unescape(rest).unwrap_or((b'\\', rest)),
            _ => {
                format = &format[at + 1..];
                let conversion = Conversion::parse(call, &mut format, args)?;
                if conversion.print(call, next(args))? {
                    continue;
                }
                return Ok(false);
            }
        };
        call.write([byte])?;
        format = rest;
    }
    call.write(format).map(|()| true)
}

fn next<'a>(args: &mut &'a [Bytes]) -> &'a [u8] {
    args.split_off_first().map_or(b"", Vec::as_slice)
}

/// An argument's value. One that is no number is an error, and counts as zero.
fn numeric<T: From<u8>>(call: &mut Call, arg: &[u8], parse: fn(&[u8]) -> Option<T>) -> Result<T> {
    let value = match arg {
        [] | [b'\'' | b'"'] => Ok(0.into()),
        [b'\'' | b'"', byte, ..] => Ok((*byte).into()),
        _ => parse(arg).ok_or_else(|| Stop::failed(format!("invalid number '{}'", show(arg)))),
    };
    Ok(call.survive(value)?.unwrap_or(0.into()))
}

/// More digits than this say nothing about an `f64`.
const MAX_FLOAT_PRECISION: usize = 1100;

struct Conversion<'a> {
    flags: &'a [u8],
    /// Negative to pad on the right.
    width: i64,
    precision: Option<usize>,
    letter: u8,
}

impl<'a> Conversion<'a> {
    fn parse(call: &mut Call, format: &mut &'a [u8], args: &mut &[Bytes]) -> Result<Self> {
        let take = |format: &mut &'a [u8], wanted: fn(&&u8) -> bool| {
            format.split_off(..format.iter().take_while(wanted).count()).unwrap_or_default()
        };
        let mut amount = |format: &mut &'a [u8]| match take(format, |it| it.is_ascii_digit()) {
            [] if format.starts_with(b"*") => {
                *format = &format[1..];
                numeric(call, next(args), integer)
            }
            [] => Ok(0),
            digits => number(digits),
        };
        let flags = take(format, |byte| b"-+ #0".contains(byte));
        let width = amount(format)?;
        let width = if flags.contains(&b'-') { -width.saturating_abs() } else { width };
        let precision = match take(format, |&&byte| byte == b'.') {
            [] => None,
            _ => amount(format)?.try_into().ok(),
        };
        let Some(&letter) = format.split_off_first() else { fail!("missing format character") };
        Ok(Self { flags, width, precision, letter })
    }

    /// Returns false if `\c` ends all output.
    fn print(&self, call: &mut Call, arg: &[u8]) -> Result<bool> {
        let mut goes_on = true;
        match self.letter {
            b's' => self.text(call, arg),
            b'c' => self.text(call, arg.get(..1).unwrap_or(b"\0")),
            b'b' => {
                let mut text = Vec::new();
                goes_on = echo_text(arg, |bytes| text.try_extend(bytes))?;
                self.text(call, &text)
            }
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(call, arg),
            b'e' | b'f' | b'g' | b'E' | b'F' | b'G' => self.float(call, arg),
            other => fail!("%{}: invalid directive", show(&[other])),
        }?;
        Ok(goes_on)
    }

    fn text(&self, call: &mut Call, text: &[u8]) -> Result {
        self.pad(call, "", 0, &text[..text.len().min(self.precision.unwrap_or(usize::MAX))])
    }

    fn sign(&self, negative: bool) -> &'static str {
        match negative {
            true => "-",
            false if self.flags.contains(&b'+') => "+",
            false if self.flags.contains(&b' ') => " ",
            false => "",
        }
    }

    fn integer(&self, call: &mut Call, arg: &[u8]) -> Result {
        let value = numeric(call, arg, integer)?;
        let marked = |mark| if self.flags.contains(&b'#') && value != 0 { mark } else { "" };
        let (prefix, mut digits) = match self.letter {
            b'u' => ("", value.cast_unsigned().to_string()),
            b'o' => ("", format!("{}{value:o}", marked("0"))),
            b'x' => (marked("0x"), format!("{value:x}")),
            b'X' => (marked("0X"), format!("{value:X}")),
            _ => (self.sign(value < 0), value.unsigned_abs().to_string()),
        };
        if (value, self.precision) == (0, Some(0)) {
            digits.clear();
        }
        let least = self.precision.unwrap_or(self.zero_filled_len(prefix));
        self.pad(call, prefix, least.saturating_sub(digits.len()), digits.as_bytes())
    }

    fn float(&self, call: &mut Call, arg: &[u8]) -> Result {
        let value: f64 = numeric(call, arg, |text| parse(text.trim_ascii()))?;
        let (size, precision) = (value.abs(), self.precision.unwrap_or(6));
        if precision > MAX_FLOAT_PRECISION {
            fail!("a precision over {MAX_FLOAT_PRECISION} is not supported");
        }
        let mut digits = match self.letter.to_ascii_lowercase() {
            _ if !size.is_finite() => size.to_string().to_ascii_lowercase(),
            b'f' => format!("{size:.precision$}"),
            b'e' => with_exponent(scientific(size, precision)),
            _ => general(size, precision.max(1), self.flags.contains(&b'#')),
        };
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        let sign = self.sign(value.is_sign_negative());
        let zeros = self.zero_filled_len(sign).saturating_sub(digits.len());
        self.pad(call, sign, if size.is_finite() { zeros } else { 0 }, digits.as_bytes())
    }

    fn zero_filled_len(&self, prefix: &str) -> usize {
        let width = usize::try_from(self.width).ok().filter(|_| self.flags.contains(&b'0'));
        width.unwrap_or(0).saturating_sub(prefix.len())
    }

    fn pad(&self, call: &mut Call, prefix: &str, zeros: usize, text: &[u8]) -> Result {
        let len = (prefix.len() + text.len()).saturating_add(zeros) as u64;
        let spaces = self.width.unsigned_abs().saturating_sub(len);
        let (before, after) = if self.width < 0 { (0, spaces) } else { (spaces, 0) };
        (0..before).try_for_each(|_| call.write(" "))?;
        call.write(prefix)?;
        (0..zeros).try_for_each(|_| call.write("0"))?;
        call.write(text)?;
        (0..after).try_for_each(|_| call.write(" "))
    }
}

fn scientific(size: f64, precision: usize) -> (String, i32) {
    let text = format!("{size:.precision$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.into(), exponent.parse().unwrap_or(0))
}

fn with_exponent((digits, exponent): (String, i32)) -> String {
    format!("{digits}e{exponent:+03}")
}

/// `%g`.
fn general(size: f64, significant: usize, keeps_zeros: bool) -> String {
    let trimmed = |digits: String| match digits.contains('.') && !keeps_zeros {
        true => digits.trim_end_matches('0').trim_end_matches('.').into(),
        false => digits,
    };
    let (digits, exponent) = scientific(size, significant - 1);
    match usize::try_from(significant as i32 - 1 - exponent) {
        Ok(decimals) if exponent >= -4 => trimmed(format!("{size:.decimals$}")),
        _ => with_exponent((trimmed(digits), exponent)),
    }
}
