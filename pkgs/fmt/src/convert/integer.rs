//! Integers.

use core::fmt::{Result, Write};
use core::mem::MaybeUninit;

use super::digits::{Digits, Magnitude};
use super::{Scalar, pad};
use crate::kind::Kind;
use crate::options::{Count, Spec};
use crate::out::{Out, erase};

/// Writes `value` in decimal. This links nothing of `core::fmt`.
pub fn write_decimal<W: Write>(writer: &mut W, value: u32) -> Result {
    let (writer, write_str) = erase(writer);
    // SAFETY: the writer is borrowed until this returns.
    plain::<u32, Decimal>(&mut unsafe { Out::from_raw(writer, write_str) }, value, false)
}

trait Radix {
    /// The letter after the `0` that `#` adds.
    const PREFIX: Option<u8>;

    /// # Safety
    /// `digits` has room for the value's binary digits.
    unsafe fn prepend<M: Magnitude>(digits: Digits<'_>, value: M) -> Digits<'_>;
}

struct Decimal;

impl Radix for Decimal {
    const PREFIX: Option<u8> = None;

    #[inline(always)]
    unsafe fn prepend<M: Magnitude>(digits: Digits<'_>, value: M) -> Digits<'_> {
        // SAFETY: the caller's promise.
        unsafe { value.decimal(digits) }
    }
}

/// A radix of `BITS` bits a digit, whose digit for ten is `TEN`.
struct PowerOfTwo<const BITS: u32, const PREFIX: u8, const TEN: u8 = b'a'>;

impl<const BITS: u32, const PREFIX: u8, const TEN: u8> Radix for PowerOfTwo<BITS, PREFIX, TEN> {
    const PREFIX: Option<u8> = Some(PREFIX);

    #[inline(always)]
    unsafe fn prepend<M: Magnitude>(mut digits: Digits<'_>, mut value: M) -> Digits<'_> {
        loop {
            let (digit, more) = value.take_low(BITS);
            // SAFETY: the caller's promise.
            unsafe { digits.prepend(if digit < 10 { b'0' + digit } else { TEN - 10 + digit }) };
            if !more {
                return digits;
            }
        }
    }
}

/// `bits` is the value in two's complement, which is what a radix other than ten shows.
#[inline(always)]
fn write<M: Magnitude>(
    out: &mut Out<'_>,
    kind: Kind,
    spec: &Spec,
    (magnitude, negative): (M, Option<bool>),
    bits: M,
) -> Option<Result> {
    Some(match (kind, spec.debug_hex) {
        (Kind::LowerHex, _) | (Kind::Debug, b'x') => {
            in_radix::<M, PowerOfTwo<4, b'x'>>(out, spec, bits, None)
        }
        (Kind::UpperHex, _) | (Kind::Debug, b'X') => {
            in_radix::<M, PowerOfTwo<4, b'x', b'A'>>(out, spec, bits, None)
        }
        (Kind::Octal, _) => in_radix::<M, PowerOfTwo<3, b'o'>>(out, spec, bits, None),
        (Kind::Binary, _) => in_radix::<M, PowerOfTwo<1, b'b'>>(out, spec, bits, None),
        (Kind::Display | Kind::Debug, _) => in_radix::<M, Decimal>(out, spec, magnitude, negative),
        _ => return None,
    })
}

/// The most digits that every [`Magnitude::Buffer`] holds.
const MAX_ZERO_EXTENDED: u16 = 32;

/// `negative` is `None` for a value that cannot be.
#[inline(always)]
fn in_radix<M: Magnitude, R: Radix>(
    out: &mut Out<'_>,
    spec: &Spec,
    value: M,
    negative: Option<bool>,
) -> Result {
    let decorated = spec.sign == b'+' || (spec.alternate && R::PREFIX.is_some());
    match spec.width {
        Count::Unset if !decorated => plain::<M, R>(out, value, negative == Some(true)),
        Count::Fixed(width @ ..=MAX_ZERO_EXTENDED)
            if spec.zero && !decorated && negative.is_none() =>
        {
            // SAFETY: the pattern bounds the width.
            unsafe { zero_extended::<M, R>(out, value, width.into()) }
        }
        _ => general::<M, R>(out, value, negative == Some(true), spec),
    }
}

/// `{}`, `{:x}` and the like.
#[inline(never)]
fn plain<M: Magnitude, R: Radix>(out: &mut Out<'_>, value: M, negative: bool) -> Result {
    let mut buffer = MaybeUninit::<M::Buffer>::uninit();
    let (digits, end) = Digits::new(&mut buffer);
    // SAFETY: the buffer holds the digits and a sign.
    out.text(unsafe {
        let mut digits = R::prepend(digits, value);
        if negative {
            digits.prepend(b'-');
        }
        digits.up_to(end)
    })
}

/// `{:02}`, `{:08x}` and the like.
///
/// # Safety
/// `width` is at most [`MAX_ZERO_EXTENDED`].
#[inline(never)]
unsafe fn zero_extended<M: Magnitude, R: Radix>(
    out: &mut Out<'_>,
    value: M,
    width: usize,
) -> Result {
    let mut buffer = MaybeUninit::<M::Buffer>::uninit();
    let (digits, end) = Digits::new(&mut buffer);
    // SAFETY: the buffer holds the digits, and `width` bytes.
    out.text(unsafe {
        let mut digits = R::prepend(digits, value);
        digits.extend_with_zeros(end, width);
        digits.up_to(end)
    })
}

/// Any options at all.
#[inline(never)]
fn general<M: Magnitude, R: Radix>(
    out: &mut Out<'_>,
    value: M,
    negative: bool,
    spec: &Spec,
) -> Result {
    let mut buffer = MaybeUninit::<M::Buffer>::uninit();
    let (digits, end) = Digits::new(&mut buffer);
    // SAFETY: the buffer holds the digits, a radix prefix and a sign.
    let (text, prefix_len) = unsafe {
        let mut digits = R::prepend(digits, value);
        let first_digit = digits.start();
        if let Some(letter) = R::PREFIX
            && spec.alternate
        {
            digits.prepend(letter);
            digits.prepend(b'0');
        }
        if negative || spec.sign == b'+' {
            digits.prepend(if negative { b'-' } else { b'+' });
        }
        (digits.up_to(end), digits.up_to(first_digit).len())
    };
    // Only zeros go between the prefix and the digits. Otherwise one write does for both.
    let split = if spec.zero { prefix_len } else { 0 };
    // SAFETY: the text is ASCII, and `split` is within it.
    let (prefix, rest) = unsafe { (text.get_unchecked(..split), text.get_unchecked(split..)) };
    let trailing = pad::before_number(out, spec, prefix, text.len())?;
    out.text(rest)?;
    pad::after(out, spec, trailing)
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty => $magnitude:ty;)*) => {$(
        impl Scalar for $unsigned {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &'static Spec) -> Option<Result> {
                let value = *self as $magnitude;
                write(out, kind, spec, (value, None), value)
            }
        }

        impl Scalar for $signed {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &'static Spec) -> Option<Result> {
                let decimal = (self.unsigned_abs() as $magnitude, Some(*self < 0));
                write(out, kind, spec, decimal, self.cast_unsigned() as $magnitude)
            }
        }
    )*};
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
