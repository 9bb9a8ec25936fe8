//! Placing the point and the exponent among significant digits.

use crate::stack::Stack;
use crate::{Case, Text, digits};
use core::mem::MaybeUninit;

/// Room for `e-324`.
pub(crate) type ExponentBuffer = [MaybeUninit<u8>; 6];

/// The number `0.digits * 10^point`.
pub(crate) struct Decimal<'a> {
    /// One spare byte, which makes room for the point, and then at least one digit.
    pub(crate) spaced: &'a mut [u8],
    pub(crate) point: i32,
}

impl<'a> Decimal<'a> {
    /// From the integer `digits` times `10^exponent`. The first of two or more digits is a zero.
    #[inline(always)]
    pub(crate) fn new(mut digits: &'a mut [u8], exponent: i32) -> Self {
        while let [_, b'0', _, ..] = digits {
            digits = digits.get_mut(1..).unwrap_or_default();
        }
        Self { point: digits.len() as i32 - 1 + exponent, spaced: digits }
    }

    /// Rounds to at most `count` digits. `exact` says whether only zeros follow those present.
    #[inline(always)]
    pub(crate) fn round(self, count: usize, exact: impl FnOnce() -> bool) -> Self {
        let spaced = digits::round(self.spaced, 1 + count, exact);
        let mut point = self.point;
        if let [b'1', first, ..] = spaced {
            *first = b'1';
            point += 1;
        }
        Self { spaced, point }
    }

    /// `0.00123`, `1.23` or `12300`, with `after_integer` following the last.
    #[inline(always)]
    pub(crate) fn positional(self, after_integer: &'a [u8]) -> Text<'a> {
        let len = self.spaced.len() - 1;
        if self.point <= 0 {
            Text { zeros: -self.point as usize, tail: self.digits(), ..Text::of(b"0.") }
        } else if let Some(zeros) = (self.point as usize).checked_sub(len) {
            Text { zeros, tail: after_integer, ..Text::of(self.digits()) }
        } else {
            let point = self.point as usize;
            Text::of(self.with_point_after(point))
        }
    }

    /// `1.23e-4`, with zeros added to make at least `decimals` decimals.
    #[inline(always)]
    pub(crate) fn scientific(
        self,
        decimals: usize,
        case: Case,
        buffer: &'a mut ExponentBuffer,
    ) -> Text<'a> {
        let tail = exponent_text(self.point - 1, case, buffer);
        let present = self.spaced.len() - 2;
        let head = if present + decimals == 0 { self.digits() } else { self.with_point_after(1) };
        Text { zeros: decimals.saturating_sub(present), tail, ..Text::of(head) }
    }

    #[inline(always)]
    fn digits(self) -> &'a [u8] {
        self.spaced.get(1..).unwrap_or_default()
    }

    #[inline(always)]
    fn with_point_after(self, count: usize) -> &'a [u8] {
        // Passing each byte along keeps this from becoming a call that links `memmove`.
        let mut moved = b'.';
        for byte in self.spaced.get_mut(..=count).unwrap_or_default().iter_mut().rev() {
            moved = core::mem::replace(byte, moved);
        }
        self.spaced
    }
}

fn exponent_text(exponent: i32, case: Case, buffer: &mut ExponentBuffer) -> &[u8] {
    let mut text = Stack::new(buffer);
    text.push([case as u8]);
    if exponent < 0 {
        text.push([b'-']);
    }
    for &mut digit in digits::trim_start(&mut digits::of_group(exponent.unsigned_abs()), 1) {
        text.push([digit]);
    }
    text.into_items()
}
