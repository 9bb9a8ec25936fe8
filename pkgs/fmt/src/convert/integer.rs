//! Integers.

use core::fmt::{Alignment, Result, Write};

use super::digits::Magnitude;
use super::{Scalar, pad};
use crate::backwards::{Backwards, Buffer, CAPACITY};
use crate::kind::Kind;
use crate::options::{Count, Spec};
use crate::out::Out;

/// Writes `value` in decimal, for a panic handler: every program links it, so it is as small as
/// can be.
#[inline(never)]
pub fn write_decimal<W: Write + ?Sized>(writer: &mut W, mut value: u32) -> Result {
    let mut buffer = Buffer::uninit();
    let digits = Backwards::build(&mut buffer, |mut text| {
        loop {
            // Division by ten, which takes off tens in ever smaller lots.
            let mut remainder = core::mem::take(&mut value);
            while remainder >= 10 {
                let lot = remainder >> 4 | 1;
                value += lot;
                remainder -= lot * 10;
            }
            // SAFETY: the buffer holds any integer.
            text = unsafe { text.byte(b'0' + remainder as u8) };
            if value == 0 {
                return text;
            }
        }
    });
    writer.write_str(digits)
}

#[derive(Clone, Copy, PartialEq)]
enum Radix {
    Decimal,
    LowerHex,
    UpperHex,
    Octal,
    Binary,
}

impl Radix {
    #[inline(always)]
    fn of(kind: Kind, spec: &Spec) -> Option<Self> {
        match (kind, spec.debug_hex) {
            (Kind::LowerHex, _) | (Kind::Debug, b'x') => Some(Self::LowerHex),
            (Kind::UpperHex, _) | (Kind::Debug, b'X') => Some(Self::UpperHex),
            (Kind::Octal, _) => Some(Self::Octal),
            (Kind::Binary, _) => Some(Self::Binary),
            (Kind::Display | Kind::Debug, _) => Some(Self::Decimal),
            _ => None,
        }
    }

    /// What goes between the sign and the digits.
    #[inline(always)]
    fn prefix(self, spec: &Spec) -> &'static str {
        match self {
            _ if !spec.alternate => "",
            Self::Decimal => "",
            Self::LowerHex | Self::UpperHex => "0x",
            Self::Octal => "0o",
            Self::Binary => "0b",
        }
    }

    #[inline(always)]
    fn max_digits(self, bits: u32) -> usize {
        let bits_per_digit = match self {
            Self::LowerHex | Self::UpperHex => 4,
            Self::Decimal | Self::Octal => 3,
            Self::Binary => 1,
        };
        bits.div_ceil(bits_per_digit) as usize
    }
}

/// The width, if all that it asks for is a known number of bytes in front of the digits.
#[inline(always)]
fn leading_width(spec: &Spec) -> Option<usize> {
    let fills_in_front = matches!(spec.align, None | Some(Alignment::Right)) && spec.fill_len == 1;
    match spec.width {
        Count::Unset => Some(0),
        Count::Fixed(width) if (spec.zero || fills_in_front) && usize::from(width) <= CAPACITY => {
            Some(width.into())
        }
        _ => None,
    }
}

/// An integer of any type.
#[derive(Clone, Copy)]
struct Integer<M> {
    negative: bool,
    magnitude: M,
    /// The value in two's complement, which is what a radix other than ten shows.
    bits: M,
}

impl<M: Magnitude> Integer<M> {
    /// Prepends the sign, the prefix and the digits, padded to `width`.
    ///
    /// # Safety
    /// There is room, and `width` is 0 or the [`leading_width`].
    #[inline(always)]
    unsafe fn prepend<'a>(
        self,
        mut text: Backwards<'a>,
        radix: Radix,
        spec: &Spec,
        width: usize,
    ) -> Backwards<'a> {
        const LOWER: &[u8; 16] = b"0123456789abcdef";
        const UPPER: &[u8; 16] = b"0123456789ABCDEF";
        let end = text.start();
        let negative = self.negative && radix == Radix::Decimal;
        let signed = negative || spec.sign == b'+';
        let prefix = radix.prefix(spec);
        // SAFETY: the caller's promise. A fill of one byte is ASCII.
        unsafe {
            // With a call on each side of one test, the sign need not be kept across the call.
            if negative && width == 0 {
                return self.magnitude.decimal(text).byte(b'-');
            }
            text = match radix {
                Radix::Decimal if width == 0 => self.bits.decimal(text),
                Radix::Decimal => self.magnitude.decimal(text),
                Radix::LowerHex => self.bits.power_of_two::<4>(text, LOWER),
                Radix::UpperHex => self.bits.power_of_two::<4>(text, UPPER),
                Radix::Octal => self.bits.power_of_two::<3>(text, LOWER),
                Radix::Binary => self.bits.power_of_two::<1>(text, LOWER),
            };
            if width > 0 && spec.zero {
                text =
                    text.pad(end, width.saturating_sub(prefix.len() + usize::from(signed)), b'0');
            }
            if let [zero, letter] = *prefix.as_bytes() {
                text = text.byte(letter).byte(zero);
            }
            if signed {
                text = text.byte(if negative { b'-' } else { b'+' });
            }
            if width > 0 && !spec.zero {
                text = text.pad(end, width, spec.fill_run[0]);
            }
        }
        text
    }

    #[inline(always)]
    fn write(self, out: &mut Out<'_>, radix: Radix, spec: &Spec) -> Result {
        let width = leading_width(spec);
        let mut buffer = Buffer::uninit();
        let text = Backwards::build(
            &mut buffer,
            // SAFETY: the buffer holds any integer, and any leading width.
            #[inline(always)]
            |text| unsafe { self.prepend(text, radix, spec, width.unwrap_or(0)) },
        );
        if width.is_some() {
            out.text(text)
        } else {
            // SAFETY: `prepend` made the text.
            unsafe { padded(out, text, radix.prefix(spec).len(), spec) }
        }
    }
}

/// # Safety
/// `text` is the ASCII of an integer, whose radix prefix has `prefix_len` bytes.
unsafe fn padded(out: &mut Out<'_>, text: &str, prefix_len: usize, spec: &Spec) -> Result {
    // Only zeros go before the digits. Otherwise one write does for all of the text.
    let signed = matches!(text.as_bytes(), [b'+' | b'-', ..]);
    let split = if spec.zero { usize::from(signed) + prefix_len } else { 0 };
    // SAFETY: the caller's promise.
    let (prefix, rest) = unsafe { (text.get_unchecked(..split), text.get_unchecked(split..)) };
    let trailing = pad::before_number(out, spec, prefix, text.len())?;
    out.text(rest)?;
    pad::after(out, spec, trailing)
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty => $wide:ty;)*) => {$(
        impl From<$unsigned> for Integer<$wide> {
            #[inline(always)]
            fn from(value: $unsigned) -> Self {
                Self { negative: false, magnitude: value as $wide, bits: value as $wide }
            }
        }

        impl From<$signed> for Integer<$wide> {
            #[inline(always)]
            fn from(value: $signed) -> Self {
                let (magnitude, bits) = (value.unsigned_abs() as $wide, value.cast_unsigned() as $wide);
                Self { negative: value < 0, magnitude, bits }
            }
        }

        integers!(@scalar $unsigned => $wide);
        integers!(@scalar $signed => $wide);
    )*};
    (@scalar $type:ty => $wide:ty) => {
        // SAFETY: `max_len` counts the most digits, a prefix and a sign, or else the width.
        unsafe impl Scalar for $type {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
                Some(Integer::<$wide>::from(*self).write(out, Radix::of(kind, spec)?, spec))
            }

            #[inline(always)]
            fn max_len(kind: Kind, spec: &Spec) -> Option<usize> {
                let radix = Radix::of(kind, spec)?;
                let unpadded = 1 + radix.prefix(spec).len() + radix.max_digits(Self::BITS);
                Some(unpadded.max(leading_width(spec)?))
            }

            #[inline(always)]
            unsafe fn prepend<'a>(&self, text: Backwards<'a>, kind: Kind, spec: &Spec) -> Backwards<'a> {
                let (Some(radix), Some(width)) = (Radix::of(kind, spec), leading_width(spec)) else { return text };
                // SAFETY: the caller's promise.
                unsafe { Integer::<$wide>::from(*self).prepend(text, radix, spec, width) }
            }
        }
    };
}

integers! {
    u8, i8 => u32;
    u16, i16 => u32;
    u32, i32 => u32;
    u64, i64 => u64;
    u128, i128 => u128;
}

#[cfg(target_pointer_width = "64")]
integers!(usize, isize => u64;);
#[cfg(not(target_pointer_width = "64"))]
integers!(usize, isize => u32;);
