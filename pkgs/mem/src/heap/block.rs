//! How a block lies in memory.
//!
//! ```text
//! used:  | size, flags | payload ...                  |
//! free:  | size, flags | next | back | ...     | size |
//! ```
//!
//! Blocks tile each region, and a used header of size 0 ends it. Two free blocks never touch. A
//! block is known by its header's address, so the address one past a region, which may be 2^32, is
//! never needed.

use core::ptr::NonNull;

/// The size of a header.
pub(super) const WORD: usize = size_of::<usize>();
/// Every payload is aligned to this, and every block's size is a multiple of it.
pub(super) const GRAIN: usize = 2 * WORD;
/// The four words of a free block.
pub(super) const MIN_SIZE: usize = 4 * WORD;

// The flags are such that a free block's header is its plain size.
const USED: usize = 1;
const AFTER_FREE: usize = 2;

/// The size of the block that holds `payload` bytes, which must be at most `isize::MAX`.
#[inline(always)]
pub(super) fn size_for(payload: usize) -> usize {
    ((payload + WORD + GRAIN - 1) & !(GRAIN - 1)).max(MIN_SIZE)
}

/// The address of a header.
///
/// Its methods are `unsafe` for one reason: the caller must hold the heap's lock, and the block
/// must be in that heap and in the state that the method names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Block(pub(super) NonNull<usize>);

/// A block's first word.
#[derive(Clone, Copy)]
pub(super) struct Header(usize);

impl Header {
    /// The header of a used block that follows a used one.
    #[inline(always)]
    pub(super) fn used(size: usize) -> Self {
        Self(size + USED)
    }

    #[inline(always)]
    pub(super) fn size(self) -> usize {
        self.0 & !(USED | AFTER_FREE)
    }

    /// The size, if the block is free.
    #[inline(always)]
    pub(super) fn free_size(self) -> Option<usize> {
        (self.0 & USED == 0).then_some(self.0)
    }

    #[inline(always)]
    pub(super) fn is_after_free(self) -> bool {
        self.0 & AFTER_FREE != 0
    }

    #[inline(always)]
    pub(super) fn after_free(self, free: bool) -> Self {
        Self(if free { self.0 | AFTER_FREE } else { self.0 & !AFTER_FREE })
    }

    #[inline(always)]
    pub(super) fn resized(self, size: usize) -> Self {
        Self(self.0 & (USED | AFTER_FREE) | size)
    }
}

/// What points to a free block: another one, or the head of a bin. A bin is named by its number, so
/// that a heap can be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Back(*mut usize);

impl Back {
    #[inline(always)]
    pub(super) fn bin(bin: usize) -> Self {
        Self(core::ptr::without_provenance_mut(bin * WORD + 1))
    }

    #[inline(always)]
    pub(super) fn block(block: Block) -> Self {
        Self(block.0.as_ptr())
    }

    /// The block, or else the bin's number.
    #[inline(always)]
    pub(super) fn get(self) -> Result<Block, usize> {
        if self.0.addr() & 1 != 0 {
            return Err(self.0.addr() / WORD);
        }
        // SAFETY: only `Back::block` makes an even address, from a `NonNull`.
        Ok(Block(unsafe { NonNull::new_unchecked(self.0) }))
    }
}

impl Block {
    /// The used block whose payload is at `payload`.
    #[inline(always)]
    pub(super) unsafe fn of(payload: NonNull<u8>) -> Self {
        // SAFETY: a header precedes every payload.
        Self(unsafe { payload.cast().sub(1) })
    }

    /// The payload of a used block. This needs no lock.
    #[inline(always)]
    pub(super) unsafe fn payload(self) -> NonNull<u8> {
        // SAFETY: a payload follows the header.
        unsafe { self.0.add(1).cast() }
    }

    /// The header `bytes` further on in the same region.
    #[inline(always)]
    pub(super) unsafe fn offset(self, bytes: usize) -> Self {
        // SAFETY: no region holds address 0. Wrapping, as a region may exceed `isize::MAX` bytes.
        Self(unsafe { NonNull::new_unchecked(self.0.as_ptr().wrapping_byte_add(bytes)) })
    }

    #[inline(always)]
    pub(super) unsafe fn header(self) -> Header {
        // SAFETY: every block starts with a header.
        Header(unsafe { self.0.read() })
    }

    #[inline(always)]
    pub(super) unsafe fn set_header(self, header: Header) {
        // SAFETY: every block starts with a header.
        unsafe { self.0.write(header.0) }
    }

    /// Writes both sizes of a free block.
    #[inline(always)]
    pub(super) unsafe fn set_free(self, size: usize) {
        // SAFETY: these are the block's first and last words.
        unsafe {
            self.0.write(size);
            self.offset(size).0.sub(1).write(size);
        }
    }

    /// The size of the free block that ends where this one starts.
    #[inline(always)]
    pub(super) unsafe fn free_size_before(self) -> usize {
        // SAFETY: a free block's last word is its size.
        unsafe { self.0.sub(1).read() }
    }

    /// A free block's link to the next in its bin.
    #[inline(always)]
    pub(super) unsafe fn next(self) -> NonNull<Option<Block>> {
        // SAFETY: a free block has four words.
        unsafe { self.0.add(1).cast() }
    }

    /// A free block's link to what points to it.
    #[inline(always)]
    pub(super) unsafe fn back(self) -> NonNull<Back> {
        // SAFETY: a free block has four words.
        unsafe { self.0.add(2).cast() }
    }
}
