//! Floating constants, correctly rounded to `float`, `double` and x87's `long double`.

use super::literal::Constant;

/// A positive number, `bits * 2^exponent`. If digits were lost, the lowest bit is set.
#[derive(Clone, Copy)]
struct Binary {
    bits: u128,
    exponent: i64,
}

/// An x87 `long double`: `significand * 2^exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extended {
    significand: u64,
    exponent: i16,
    pub negative: bool,
}

const EXTENDED_MIN_EXP: i32 = -16381;
/// Beyond this power of ten, every format has overflowed or underflowed.
const MAX_DECIMAL_EXPONENT: i64 = 5000;
/// Digits after these many matter only in not being zero.
const MAX_DECIMAL_DIGITS: usize = 1000;

impl Binary {
    /// Rounds to nearest-even in a format with these parameters.
    fn round(self, digits: u32, min_exponent: i32) -> Self {
        let width = i64::from(u128::BITS - self.bits.leading_zeros());
        let excess =
            (width.max(i64::from(min_exponent) - self.exponent) - i64::from(digits)).clamp(0, 126);
        if excess == 0 {
            return self;
        }
        let bits = (self.bits + (1 << (excess - 1)) - 1 + (self.bits >> excess & 1)) >> excess;
        let carry = (bits >> digits) as i64;
        Self { bits: bits >> carry, exponent: self.exponent + excess + carry }
    }

    /// Exact for a rounded number, unless it overflows.
    fn scaled(self) -> f64 {
        let exponent = self.exponent.clamp(-2000, 2000);
        let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
        self.bits as u64 as f64 * power(exponent / 2) * power(exponent - exponent / 2)
    }

    fn to_f32(self) -> f32 {
        self.round(f32::MANTISSA_DIGITS, f32::MIN_EXP).scaled() as f32
    }

    fn to_f64(self) -> f64 {
        self.round(f64::MANTISSA_DIGITS, f64::MIN_EXP).scaled()
    }

    fn to_extended(self) -> Extended {
        let Self { bits, exponent } = self.round(u64::BITS, EXTENDED_MIN_EXP);
        Extended {
            significand: bits as u64,
            exponent: exponent.clamp(-20000, 20000) as i16,
            negative: false,
        }
    }

    /// Appends a digit of `width` bits.
    fn push(&mut self, digit: u32, width: u32) {
        if self.bits >> 90 == 0 {
            self.bits = self.bits << width | u128::from(digit);
        } else {
            self.bits |= u128::from(digit != 0);
            self.exponent += i64::from(width);
        }
    }
}

impl Extended {
    pub(crate) fn from_integer(value: i128) -> Self {
        Self { significand: value.unsigned_abs() as u64, exponent: 0, negative: value < 0 }
    }

    /// `value` is not a NaN.
    pub(crate) fn from_f64(value: f64) -> Self {
        let (fraction, negative) = (value.to_bits() & ((1 << 52) - 1), value.is_sign_negative());
        match (value.to_bits() >> 52 & 0x7ff) as i16 {
            0 => Self { significand: fraction, exponent: -1074, negative },
            0x7ff => Self { significand: 1, exponent: 20000, negative },
            biased => Self { significand: fraction | 1 << 52, exponent: biased - 1075, negative },
        }
    }

    fn magnitude(self) -> Binary {
        Binary { bits: self.significand.into(), exponent: self.exponent.into() }
    }

    pub(crate) fn to_f32(self) -> f32 {
        self.magnitude().to_f32() * if self.negative { -1.0 } else { 1.0 }
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.magnitude().to_f64() * if self.negative { -1.0 } else { 1.0 }
    }

    /// Whether it is neither zero nor infinite, as the arithmetic below requires.
    pub(crate) fn is_ordinary(self) -> bool {
        self.significand != 0 && self.to_bits() >> 64 & 0x7fff != 0x7fff
    }

    /// The magnitude, with its highest bit at 63.
    fn normalised(self) -> Binary {
        let shift = self.significand.leading_zeros();
        Binary {
            bits: (self.significand << shift).into(),
            exponent: i64::from(self.exponent) - i64::from(shift),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let mut terms = [self, other].map(|term| (term.normalised(), term.negative));
        terms.sort_by_key(|(term, _)| (term.exponent, term.bits));
        let [(small, small_sign), (large, negative)] = terms;
        let (bits, gap) = (small.bits << 60, (large.exponent - small.exponent).min(127));
        let aligned = bits >> gap | u128::from(bits >> gap << gap != bits);
        let bits = if small_sign == negative {
            (large.bits << 60) + aligned
        } else {
            (large.bits << 60) - aligned
        };
        Self {
            negative: negative && bits != 0,
            ..Binary { bits, exponent: large.exponent - 60 }.to_extended()
        }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let (a, b) = (self.normalised(), other.normalised());
        let bits = a.bits * b.bits;
        let product = Binary {
            bits: bits >> 8 | u128::from(bits & 0xff != 0),
            exponent: a.exponent + b.exponent + 8,
        };
        Self { negative: self.negative != other.negative, ..product.to_extended() }
    }

    pub(crate) fn over(self, other: Self) -> Self {
        let (a, b) = (self.normalised(), other.normalised());
        let (high, rest) = ((a.bits << 64) / b.bits, ((a.bits << 64) % b.bits) << 8);
        let bits = high << 8 | (rest / b.bits) | u128::from(rest % b.bits != 0);
        Self {
            negative: self.negative != other.negative,
            ..Binary { bits, exponent: a.exponent - b.exponent - 72 }.to_extended()
        }
    }

    /// Its ten bytes in memory.
    pub(crate) fn to_bits(self) -> u128 {
        let shift = (self.significand.leading_zeros() as i32)
            .min(i32::from(self.exponent) + 64 - EXTENDED_MIN_EXP)
            .clamp(0, 63);
        let significand = self.significand << shift;
        let (biased, significand) = match i32::from(self.exponent) - shift + 63 + 16383 {
            _ if significand >> 63 == 0 => (0, significand),
            0x7fff.. => (0x7fff, 1 << 63),
            biased => (biased as u128, significand),
        };
        u128::from(self.negative) << 79 | biased << 64 | u128::from(significand)
    }
}

/// `text` has its suffix, but no `0x`.
pub(super) fn parse(text: &str, hexadecimal: bool) -> Option<Constant> {
    let body = text.strip_suffix(['f', 'F', 'l', 'L']).unwrap_or(text);
    Some(match (&text[body.len()..], hexadecimal) {
        ("", false) => Constant::Double(body.parse().ok()?),
        ("", true) => Constant::Double(from_hexadecimal(body)?.to_f64()),
        ("f" | "F", false) => Constant::Float(body.parse().ok()?),
        ("f" | "F", true) => Constant::Float(from_hexadecimal(body)?.to_f32()),
        (_, false) => Constant::LongDouble(from_decimal(body)?.to_extended()),
        (_, true) => Constant::LongDouble(from_hexadecimal(body)?.to_extended()),
    })
}

/// The digits without their point, and how many were after it.
fn digits(significand: &str, radix: u32) -> Option<(Vec<u32>, i64)> {
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let digits: Vec<_> = whole
        .chars()
        .chain(fraction.chars())
        .map(|digit| digit.to_digit(radix))
        .collect::<Option<_>>()?;
    (!digits.is_empty()).then_some((digits, fraction.len() as i64))
}

fn from_hexadecimal(text: &str) -> Option<Binary> {
    let (significand, exponent) = text.split_once(['p', 'P'])?;
    let (digits, places) = digits(significand, 16)?;
    let mut number =
        Binary { bits: 0, exponent: i64::from(exponent.parse::<i32>().ok()?) - 4 * places };
    digits.into_iter().for_each(|digit| number.push(digit, 4));
    Some(number)
}

/// Schoolbook arithmetic on 32-bit words, least significant first.
fn from_decimal(text: &str) -> Option<Binary> {
    let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (digits, places) = digits(significand, 10)?;
    let digits = &digits[digits.iter().take_while(|&&digit| digit == 0).count()..];
    let (kept, dropped) = digits.split_at(digits.len().min(MAX_DECIMAL_DIGITS));
    let power = i64::from(exponent.parse::<i32>().ok()?) - places + dropped.len() as i64;
    let power = power.clamp(-MAX_DECIMAL_EXPONENT - kept.len() as i64, MAX_DECIMAL_EXPONENT);
    let mut words = Vec::new();
    for digit in kept.iter().copied().chain((0..power).map(|_| 0)) {
        let carry = words.iter_mut().fold(u64::from(digit), |carry, word: &mut u32| {
            let product = u64::from(*word) * 10 + carry;
            *word = product as u32;
            product >> 32
        });
        words.extend((carry > 0).then_some(carry as u32));
    }
    // Each division by ten uses up less than a ninth of a word.
    let padding = 4 + (-power).max(0) as usize / 9;
    words.splice(..0, std::iter::repeat_n(0, padding));
    let mut inexact = dropped.iter().any(|&digit| digit != 0);
    for _ in power..0 {
        let remainder = words.iter_mut().rev().fold(0, |remainder, word| {
            let dividend = remainder << 32 | u64::from(*word);
            *word = (dividend / 10) as u32;
            dividend % 10
        });
        inexact |= remainder != 0;
    }
    let mut number = Binary { bits: 0, exponent: -32 * padding as i64 };
    words.into_iter().rev().for_each(|word| number.push(word, 32));
    number.bits |= u128::from(inexact);
    Some(number)
}
