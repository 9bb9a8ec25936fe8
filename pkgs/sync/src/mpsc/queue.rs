//! A channel's messages, in a ring. When that is full a larger one is chained on, and the reader
//! moves to it once it has emptied the old one. So no step under the lock copies or allocates.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use core::{alloc::Layout, ptr::NonNull};

/// Beyond this, rings stop doubling, which bounds what a drained channel keeps.
const LARGEST_RING_BYTES: usize = 1024;

/// The head of a ring. Its slots follow it.
struct Header {
    next: Option<Ring>,
    /// One less than the number of slots, which is a power of two.
    mask: usize,
    /// The number of the first message that went into it.
    first: usize,
    slots: *mut u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ring(NonNull<Header>);

impl Ring {
    fn layout(slot: Layout, count: usize) -> (Layout, usize) {
        let slots = Layout::from_size_align(slot.size() * count, slot.align());
        let whole = slots.and_then(|slots| Layout::new::<Header>().extend(slots));
        // SAFETY: a slot is at most a few words, and a ring has few enough.
        unsafe { whole.unwrap_unchecked() }
    }

    /// A ring for about `wanted` messages.
    pub(super) fn new(slot: Layout, wanted: usize) -> Self {
        let most = LARGEST_RING_BYTES >> slot.size().next_power_of_two().trailing_zeros();
        let count = wanted.min(most).next_power_of_two();
        let (layout, offset) = Self::layout(slot, count);
        // SAFETY: the layout has a header, and the slots at `offset`.
        unsafe {
            let Some(start) = NonNull::new(alloc(layout)) else { handle_alloc_error(layout) };
            let slots = start.add(offset).as_ptr();
            start.cast().write(Header { next: None, mask: count - 1, first: 0, slots });
            Self(start.cast())
        }
    }

    /// # Safety
    /// The ring must have been made for `slot`, and be in no queue.
    pub(super) unsafe fn free(self, slot: Layout) {
        // SAFETY: the caller's promise.
        unsafe { dealloc(self.0.cast().as_ptr(), Self::layout(slot, self.header().mask + 1).0) };
    }

    fn header(&self) -> &Header {
        // SAFETY: a ring lives until it is freed, and only its queue changes it.
        unsafe { self.0.as_ref() }
    }
}

/// The writer's or the reader's place.
#[repr(C)]
pub(super) struct Cursor {
    /// How many messages have passed it, wrapping.
    pub(super) count: usize,
    /// Until the count is this, nothing but the ring needs looking at.
    pub(super) limit: usize,
    mask: usize,
    slots: *mut u8,
    ring: Ring,
}

impl Cursor {
    fn new(ring: Ring, count: usize) -> Self {
        Self { count, limit: count, mask: ring.header().mask, slots: ring.header().slots, ring }
    }

    /// Moves on, and returns the slot that it was at.
    #[inline(always)]
    pub(super) fn advance(&mut self, slot_size: usize) -> *mut u8 {
        let index = self.count & self.mask;
        self.count = self.count.wrapping_add(1);
        self.slots.wrapping_add(index * slot_size)
    }

    /// Sends the next message at this end the slow way.
    #[inline(always)]
    pub(super) fn interrupt(&mut self) {
        self.limit = self.count;
    }
}

#[repr(C)]
pub(super) struct Queue {
    pub(super) writer: Cursor,
    pub(super) reader: Cursor,
}

impl Queue {
    pub(super) fn new(ring: Ring) -> Self {
        Self { writer: Cursor::new(ring, 0), reader: Cursor::new(ring, 0) }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.writer.count.wrapping_sub(self.reader.count)
    }

    /// How many slots the writer's ring has.
    #[inline(always)]
    pub(super) fn ring_size(&self) -> usize {
        self.writer.mask + 1
    }

    /// How many more messages the writer's ring takes.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        let is_shared = self.reader.ring == self.writer.ring;
        let oldest = if is_shared { self.reader.count } else { self.writer.ring.header().first };
        self.ring_size() - self.writer.count.wrapping_sub(oldest)
    }

    pub(super) fn chain(&mut self, ring: Ring) {
        // SAFETY: the queue owns both rings.
        unsafe {
            (*ring.0.as_ptr()).first = self.writer.count;
            (*self.writer.ring.0.as_ptr()).next = Some(ring);
        }
        self.writer = Cursor::new(ring, self.writer.count);
        self.reader.interrupt();
    }

    /// Readies the reader for its next message, and returns the ring that it has left, if any.
    #[inline(always)]
    pub(super) fn prepare_reader(&mut self) -> Option<Ring> {
        let (old, count) = (self.reader.ring, self.reader.count);
        let next = old.header().next.filter(|next| next.header().first == count);
        if let Some(next) = next {
            self.reader = Cursor::new(next, count);
        }
        let end = self.reader.ring.header().next.map(|next| next.header().first);
        self.reader.limit = end.unwrap_or(count.wrapping_sub(1));
        next.map(|_| old)
    }

    /// # Safety
    /// The rings must have been made for `slot`, and the queue must not be used again.
    pub(super) unsafe fn free(&mut self, slot: Layout) {
        let mut next = Some(self.reader.ring);
        while let Some(ring) = next {
            next = ring.header().next;
            // SAFETY: the caller's promise.
            unsafe { ring.free(slot) };
        }
    }
}
