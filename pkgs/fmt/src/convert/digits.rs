//! The digits of unsigned integers, with no division and no multiplication wider than 32 bits:
//! Cortex-M0 has neither.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::{slice, str};

/// ASCII text that grows backwards from the end of a buffer. It is one pointer, so that it stays
/// in a register; the buffer's owner knows where the text ends.
pub(super) struct Digits<'a> {
    first: *mut u8,
    buffer: PhantomData<&'a mut [u8]>,
}

impl<'a> Digits<'a> {
    /// Gives an empty text, and its end.
    #[inline(always)]
    pub(super) fn new<B>(buffer: &'a mut MaybeUninit<B>) -> (Self, *const u8) {
        let end = buffer.as_mut_ptr().wrapping_add(1).cast();
        (Self { first: end, buffer: PhantomData }, end)
    }

    /// # Safety
    /// The buffer has room, and `byte` is ASCII.
    #[inline(always)]
    pub(super) unsafe fn prepend(&mut self, byte: u8) {
        // SAFETY: the caller's promise.
        unsafe {
            self.first = self.first.sub(1);
            self.first.write(byte);
        }
    }

    /// Prepends zeros until there are `len` bytes before `end`.
    ///
    /// # Safety
    /// The buffer has room.
    #[inline(always)]
    pub(super) unsafe fn extend_with_zeros(&mut self, end: *const u8, len: usize) {
        while self.first.cast_const() > end.wrapping_sub(len) {
            // SAFETY: the caller's promise. A volatile write keeps this from becoming a call of
            // `memset`, which costs more than these few bytes do.
            unsafe {
                self.first = self.first.sub(1);
                self.first.write_volatile(b'0');
            }
        }
    }

    /// # Safety
    /// `end` is from [`Self::new`] or [`Self::start`] of this text.
    #[inline(always)]
    pub(super) unsafe fn up_to(&self, end: *const u8) -> &'a str {
        // SAFETY: everything from `first` on is ASCII, and is never written again.
        unsafe {
            str::from_utf8_unchecked(slice::from_raw_parts(
                self.first,
                end.offset_from_unsigned(self.first),
            ))
        }
    }

    #[inline(always)]
    pub(super) fn start(&self) -> *const u8 {
        self.first
    }
}

/// An unsigned integer of a width that has its own routines.
pub(super) trait Magnitude: Copy {
    /// Has room for every binary digit, a sign and a radix prefix.
    type Buffer;

    /// Prepends the decimal digits.
    ///
    /// # Safety
    /// There is room for them.
    unsafe fn decimal(self, digits: Digits<'_>) -> Digits<'_>;

    /// Removes the lowest `bits` bits, and gives them with whether any set bit remains.
    fn take_low(&mut self, bits: u32) -> (u8, bool);
}

macro_rules! magnitudes {
    ($($type:ty: $decimal:expr),*) => {$(
        impl Magnitude for $type {
            type Buffer = [u8; Self::BITS as usize + 4];

            #[inline(always)]
            unsafe fn decimal(self, digits: Digits<'_>) -> Digits<'_> {
                // SAFETY: the caller's promise.
                unsafe { $decimal(digits, self) }
            }

            #[inline(always)]
            fn take_low(&mut self, bits: u32) -> (u8, bool) {
                let low = *self as u8 & ((1 << bits) - 1);
                *self >>= bits;
                (low, *self != 0)
            }
        }
    )*};
}

magnitudes!(
    u32: decimal,
    u64: |digits, value: u64| wide_decimal(digits, &mut limbs::<4>(value.into())),
    u128: |digits, value| wide_decimal(digits, &mut limbs::<8>(value))
);

/// Decimal digits come in groups of four.
const GROUP: u32 = 10_000;
const GROUP_LEN: usize = 4;
/// 2^29 / `GROUP`, rounded down, so that a quotient made with it is never too large.
const GROUP_RECIPROCAL: u32 = 53_687;

/// `value / 10`, for a value below 163,840.
#[inline(always)]
fn tenth(value: u32) -> u32 {
    ((value >> 1) * 52_429) >> 18
}

/// # Safety
/// `digits` has room.
unsafe fn decimal(mut digits: Digits<'_>, mut value: u32) -> Digits<'_> {
    loop {
        // The estimate is at most 8 too small. The excess stays in `value`, above its four digits.
        let groups = ((value >> 16) * GROUP_RECIPROCAL) >> 13;
        value -= groups * GROUP;
        let group_start = digits.start().wrapping_sub(GROUP_LEN);
        loop {
            let rest = tenth(value);
            // SAFETY: the caller's promise.
            unsafe { digits.prepend(b'0' + (value - rest * 10) as u8) };
            value = rest;
            if value | groups == 0 {
                return digits;
            }
            if digits.start() == group_start {
                break;
            }
        }
        value += groups;
    }
}

/// `value` in base 65,536, most significant first.
#[inline(always)]
fn limbs<const N: usize>(value: u128) -> [u16; N] {
    core::array::from_fn(|index| (value >> (16 * (N - 1 - index))) as u16)
}

/// Takes groups off by long division until the rest fits in a `u32`.
///
/// # Safety
/// `digits` has room.
unsafe fn wide_decimal<'a>(mut digits: Digits<'a>, mut limbs: &mut [u16]) -> Digits<'a> {
    loop {
        match limbs {
            // SAFETY: the caller's promise.
            [high, low] => {
                return unsafe { decimal(digits, u32::from(*high) << 16 | u32::from(*low)) };
            }
            [0, rest @ ..] => limbs = rest,
            _ => {
                let group = divide_by_group(limbs);
                let group_end = digits.start();
                // SAFETY: the caller's promise. More digits follow, so the zeros are among them.
                unsafe {
                    digits = decimal(digits, group);
                    digits.extend_with_zeros(group_end, GROUP_LEN);
                }
            }
        }
    }
}

/// Divides in place, and gives the remainder.
#[inline(always)]
fn divide_by_group(limbs: &mut [u16]) -> u32 {
    let mut remainder = 0;
    for limb in limbs {
        remainder = remainder << 16 | u32::from(*limb);
        let mut quotient = ((remainder >> 13) * GROUP_RECIPROCAL) >> 16;
        remainder -= quotient * GROUP;
        // The estimate is at most 1 too small.
        if remainder >= GROUP {
            remainder -= GROUP;
            quotient += 1;
        }
        *limb = quotient as u16;
    }
    remainder
}
