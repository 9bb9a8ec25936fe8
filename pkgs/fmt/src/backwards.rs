//! Text that is built from its end, which is the order in which a number gives up its digits.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::{slice, str};

/// The size of a [`Buffer`]: room for a `u128` in binary, with a sign and a prefix.
pub(crate) const CAPACITY: usize = 132;

pub(crate) type Buffer = MaybeUninit<[u8; CAPACITY]>;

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
            self.start = self.start.sub(4);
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
