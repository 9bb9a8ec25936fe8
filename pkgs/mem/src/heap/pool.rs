//! Splitting and merging blocks. Each method is one short step, made under the heap's lock.

use core::ptr::NonNull;

use super::{
    bins::Bins,
    block::{Block, GRAIN, Header, MIN_SIZE, WORD},
};

/// The most that a region loses to alignment at both ends and to its end marker.
pub(super) const REGION_OVERHEAD: usize = 3 * GRAIN;

#[repr(C)]
pub(super) struct Pool {
    pub(super) bins: Bins,
}

impl Pool {
    pub(super) const EMPTY: Self = Self { bins: Bins::EMPTY };

    /// Makes a used block of the first `size` bytes of `block`, and returns its payload.
    ///
    /// # Safety
    /// `block` must be free, just unlisted and that large, and `size` must be a block's size.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self, block: Block, size: usize) -> NonNull<u8> {
        // SAFETY: the block is ours to divide.
        unsafe {
            let kept = self.keep(block, block.header().free_size().unwrap_unchecked(), size);
            block.set_header(Header::used(kept));
            block.payload()
        }
    }

    /// Frees a block, and merges it with its free neighbours.
    ///
    /// # Safety
    /// `block` must be a used block of this pool that nobody will touch again.
    #[inline(always)]
    pub(super) unsafe fn release(&mut self, mut block: Block) {
        // SAFETY: blocks tile the region up to its end marker, and the free ones are listed.
        unsafe {
            let header = block.header();
            let mut size = header.size();
            let after = block.offset(size);
            match after.header().free_size() {
                Some(more) => {
                    size += more;
                    self.bins.remove(after);
                }
                None => after.set_header(after.header().after_free(true)),
            }
            if header.is_after_free() {
                let more = block.free_size_before();
                size += more;
                block = block.offset(more.wrapping_neg());
                self.bins.remove(block);
            }
            self.bins.insert(block, size);
        }
    }

    /// Grows or shrinks a block where it lies, if it can.
    ///
    /// # Safety
    /// `block` must be a used block of this pool, and `size` a block's size.
    #[inline]
    pub(super) unsafe fn resize(&mut self, block: Block, size: usize) -> bool {
        // SAFETY: blocks tile the region up to its end marker, and the free ones are listed.
        unsafe {
            let header = block.header();
            let after = block.offset(header.size());
            let more = after.header().free_size();
            let room = header.size() + more.unwrap_or(0);
            if room < size {
                return false;
            }
            match more {
                Some(_) => self.bins.remove(after),
                None => after.set_header(after.header().after_free(true)),
            }
            block.set_header(header.resized(self.keep(block, room, size)));
        }
        true
    }

    /// Lists all but the first `size` of the `room` bytes at `block`, and returns how many are
    /// left, since too small a rest cannot be listed.
    ///
    /// # Safety
    /// The bytes must be unlisted, and the header past them used and marked as after a free block.
    #[inline(always)]
    unsafe fn keep(&mut self, block: Block, room: usize, size: usize) -> usize {
        // SAFETY: both offsets are within the room, or at the header past it.
        unsafe {
            if room - size >= MIN_SIZE {
                self.bins.insert(block.offset(size), room - size);
                return size;
            }
            let after = block.offset(room);
            after.set_header(after.header().after_free(false));
        }
        room
    }
}

/// Divides a used block into two used blocks at `offset`, and returns the second.
///
/// # Safety
/// The lock must be held, and both parts must have a block's size.
#[inline]
pub(super) unsafe fn split(block: Block, offset: usize) -> Block {
    // SAFETY: the new header lies inside the block.
    unsafe {
        let (header, second) = (block.header(), block.offset(offset));
        second.set_header(Header::used(header.size() - offset));
        block.set_header(header.resized(offset));
        second
    }
}

/// Lays out `region` as one used block and an end marker, and returns both; `None` if it is too
/// small. If the region starts just past the end marker `previous`, that becomes the block's header.
///
/// # Safety
/// The lock must be held, and the region must be the heap's alone.
#[inline]
pub(super) unsafe fn frame(
    region: NonNull<[u8]>,
    previous: Option<Block>,
) -> Option<(Block, Block)> {
    let start = region.cast::<u8>();
    let padding = start.addr().get().wrapping_neg() % GRAIN;
    let len = region.len().checked_sub(padding)? & !(GRAIN - 1);
    if len < MIN_SIZE + GRAIN {
        return None;
    }
    // SAFETY: both headers lie in the region, or the first is the marker that it touches.
    unsafe {
        let (block, header) = match previous {
            Some(end) if end.0.addr().get() == start.addr().get().wrapping_sub(WORD) => {
                (end, end.header().resized(len))
            }
            _ => (Block(start.add(padding + WORD).cast()), Header::used(len - GRAIN)),
        };
        let end = block.offset(header.size());
        block.set_header(header);
        end.set_header(Header::used(0));
        Some((block, end))
    }
}
