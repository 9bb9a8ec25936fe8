//! Text that is built from its end, which is the order in which a number gives up its digits.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::num::NonZero;
use core::{slice, str};

/// The most text in a [`Buffer`]: room for a `u128` in binary, with a sign and a prefix.
pub(crate) const CAPACITY: usize = 132;

pub(crate) type Buffer = MaybeUninit<[u32; CAPACITY / 4]>;

/// From this length on, `memcpy` copies words. On Arm it then takes nearly three times as long if
/// only one end is aligned, and a new line or `String` starts aligned.
const WORTH_ALIGNING: usize = 16;

/// UTF-8 that grows towards the start of a [`Buffer`]. It is one pointer, passed by value, so that
/// it stays in a register. Nothing checks for room: each caller knows a bound on its text.
#[repr(transparent)]
pub struct Backwards<'a> {
    start: *mut u8,
    buffer: PhantomData<&'a mut Buffer>,
}

impl<'a> Backwards<'a> {
    /// The text that `build` makes in `buffer`.
    #[inline(always)]
    pub(crate) fn build(buffer: &'a mut Buffer, build: impl FnOnce(Self) -> Self) -> &'a str {
        let end = buffer.as_mut_ptr().wrapping_add(1).cast();
        let start = build(Self { start: end, buffer: PhantomData }).start;
        // SAFETY: the methods below have filled everything from `start` on with UTF-8.
        unsafe {
            str::from_utf8_unchecked(slice::from_raw_parts(start, end.offset_from_unsigned(start)))
        }
    }

    /// Like [`Self::build`], but on Arm moves a long text to the start of a word.
    #[inline(always)]
    pub(crate) fn build_aligned(
        buffer: &'a mut Buffer,
        build: impl FnOnce(Self) -> Self,
    ) -> &'a str {
        let end = buffer.as_mut_ptr().wrapping_add(1).cast::<u8>();
        let mut start = build(Self { start: end, buffer: PhantomData }).start;
        // SAFETY: the methods below have filled everything from `start` on with UTF-8, and the buffer
        // is whole words.
        unsafe {
            let len = end.offset_from_unsigned(start);
            if cfg!(any(target_arch = "arm", test))
                && len >= WORTH_ALIGNING
                && !start.cast::<u32>().is_aligned()
            {
                start = align_down(start, len);
            }
            str::from_utf8_unchecked(slice::from_raw_parts(start, len))
        }
    }

    /// Where the text starts now, and so where the next thing to be prepended will end.
    #[inline(always)]
    pub(crate) fn start(&self) -> *const u8 {
        self.start
    }

    /// # Safety
    /// There is room, and `byte` is ASCII.
    #[inline(always)]
    pub(crate) unsafe fn byte(mut self, byte: u8) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            self.start = self.start.sub(1);
            // Volatile, or a loop of these becomes a call of `memset` or `memcpy`, which is slower
            // for so few bytes.
            self.start.write_volatile(byte);
        }
        self
    }

    /// Prepends four bytes, which `next` gives from first to last.
    ///
    /// # Safety
    /// There is room, and the bytes are ASCII.
    #[inline(always)]
    pub(crate) unsafe fn four(mut self, mut next: impl FnMut() -> u8) -> Self {
        // SAFETY: the caller's promise. This is not a loop, which `opt-level = "s"` would keep.
        unsafe {
            self.start = self.start.sub(4).map_addr(opaque);
            self.start.write_volatile(next());
            self.start.add(1).write_volatile(next());
            self.start.add(2).write_volatile(next());
            self.start.add(3).write_volatile(next());
        }
        self
    }

    /// # Safety
    /// There is room.
    #[inline(always)]
    pub(crate) unsafe fn text(mut self, text: &str) -> Self {
        // SAFETY: the caller's promise. The writes are volatile as in `byte`.
        unsafe {
            self.start = self.start.sub(text.len());
            for (index, byte) in text.bytes().enumerate() {
                self.start.add(index).write_volatile(byte);
            }
        }
        self
    }

    /// # Safety
    /// There is room, and `text` is `len` bytes of UTF-8.
    #[inline(always)]
    pub(crate) unsafe fn short_text(mut self, text: *const u8, len: NonZero<u8>) -> Self {
        let mut index = usize::from(len.get());
        // SAFETY: the caller's promise. The writes are volatile as in `byte`.
        unsafe {
            self.start = self.start.sub(index);
            loop {
                index = opaque(index) - 1;
                self.start.add(index).write_volatile(*text.add(index));
                if index == 0 {
                    return self;
                }
            }
        }
    }

    /// Prepends `fill` until there are `len` bytes before `end`, an earlier [`Self::start`].
    ///
    /// # Safety
    /// There is room, and `fill` is ASCII.
    #[inline(always)]
    pub(crate) unsafe fn pad(mut self, end: *const u8, len: usize, fill: u8) -> Self {
        while self.start() > end.wrapping_sub(len) {
            // SAFETY: the caller's promise.
            self = unsafe { self.byte(fill) };
        }
        self
    }
}

/// Moves the `len` bytes at `start` down to the start of their first word, and gives that.
///
/// # Safety
/// The bytes are initialised and end with a word, `start` is not aligned, and the rest of its word
/// is free.
#[inline(always)]
unsafe fn align_down(start: *mut u8, len: usize) -> *mut u8 {
    let gap = start.addr() % 4;
    let bits = gap * 8;
    // SAFETY: the caller's promise.
    unsafe {
        let start = start.sub(gap);
        // Only initialised bytes may be read as a word. These are all the bytes of any gap.
        start.write(0);
        start.add(gap / 2).write(0);
        start.add(gap - 1).write(0);

        // From the last word to the first, each taking the low bytes of the one after it.
        let before = start.wrapping_sub(4).map_addr(opaque);
        let (mut offset, mut carry) = (gap + len, 0);
        loop {
            let word = before.wrapping_add(offset).cast::<u32>();
            let old = word.read().to_le();
            word.write((old >> bits | carry).to_le());
            carry = old << (32 - bits);
            offset = opaque(offset) - 4;
            if offset == 0 {
                return before.wrapping_add(4);
            }
        }
    }
}

/// Hides a loop's counter or address from LLVM, at no cost. It would otherwise give each pointer a counter of
/// its own, and Cortex-M0 has too few registers for that.
#[inline(always)]
fn opaque(#[cfg_attr(not(target_arch = "arm"), expect(unused_mut))] mut count: usize) -> usize {
    #[cfg(target_arch = "arm")]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) count, options(pure, nomem, nostack, preserves_flags));
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aligning_keeps_a_text_of_any_length() {
        let bytes: [u8; CAPACITY] = core::array::from_fn(|index| b'!' + index as u8 % 90);
        for len in 0..=CAPACITY {
            let (mut buffer, expected) = (Buffer::uninit(), str::from_utf8(&bytes[..len]).unwrap());
            // SAFETY: the text is within the capacity.
            let text = Backwards::build_aligned(&mut buffer, |text| unsafe { text.text(expected) });
            assert_eq!(text, expected);
            assert!(len < WORTH_ALIGNING || text.as_ptr().cast::<u32>().is_aligned());
        }
    }
}
