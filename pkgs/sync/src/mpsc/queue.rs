//! A channel's messages, in a chain of segments, so that no step under the lock copies or allocates.
//!
//! A small bounded channel has one segment, which follows itself. Whenever the reader catches up,
//! both cursors go back to the start of their segment, so most channels never reach its end.
//! Lengths are in bytes.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use core::{
    alloc::Layout,
    ptr::{self, NonNull},
};

/// Beyond this, segments stop doubling, which bounds what a drained channel keeps.
const LARGEST_SEGMENT: usize = 1024;

/// The head of a segment. Its slots follow it.
struct Header {
    next: Option<Segment>,
    start: *mut u8,
    size: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Segment(NonNull<Header>);

impl Segment {
    fn layout(slot: Layout, size: usize) -> (Layout, usize) {
        let slots = Layout::from_size_align(size, slot.align());
        let whole = slots.and_then(|slots| Layout::new::<Header>().extend(slots));
        // SAFETY: a segment is small, and the alignment is a type's.
        unsafe { whole.unwrap_unchecked() }
    }

    /// A segment of so many `slots`, or of fewer if that is too large.
    pub(super) fn new(slot: Layout, mut slots: usize) -> Self {
        slots = slots.min(LARGEST_SEGMENT);
        while slots * slot.size() > LARGEST_SEGMENT {
            slots /= 2;
        }
        let size = slots * slot.size();
        let (layout, offset) = Self::layout(slot, size);
        // SAFETY: the layout has a header, and the slots at `offset`.
        unsafe {
            let Some(head) = NonNull::new(alloc(layout)) else { handle_alloc_error(layout) };
            head.cast().write(Header { next: None, start: head.add(offset).as_ptr(), size });
            Self(head.cast())
        }
    }

    /// # Safety
    /// The segment must have been made for `slot`, and be in no queue.
    pub(super) unsafe fn free(self, slot: Layout) {
        // SAFETY: the caller's promise.
        unsafe { dealloc(self.0.cast().as_ptr(), Self::layout(slot, self.header().size).0) };
    }

    fn header(&self) -> &Header {
        // SAFETY: a segment lives until it is freed, and only its queue changes it.
        unsafe { self.0.as_ref() }
    }

    fn end(self) -> *mut u8 {
        self.header().start.wrapping_add(self.header().size)
    }

    fn link(self, next: Self) {
        // SAFETY: the queue owns the segment, and no reference to its header is live.
        unsafe { (*self.0.as_ptr()).next = Some(next) };
    }
}

/// The writer's or the reader's place.
#[repr(C)]
pub(super) struct Cursor {
    at: *mut u8,
    /// Below this, nothing but the segment needs looking at.
    limit: *mut u8,
    start: *mut u8,
    segment: Segment,
}

impl Cursor {
    fn new(segment: Segment) -> Self {
        let start = segment.header().start;
        Self { at: start, limit: ptr::null_mut(), start, segment }
    }

    /// Sends the next message at this end the slow way.
    #[inline(always)]
    pub(super) fn interrupt(&mut self) {
        self.limit = ptr::null_mut();
    }

    #[inline(always)]
    fn offset(&self) -> usize {
        self.at.addr() - self.start.addr()
    }

    #[inline(always)]
    fn advance(&mut self, slot_size: usize) -> *mut u8 {
        let slot = self.at;
        self.at = slot.wrapping_add(slot_size);
        slot
    }
}

#[repr(C)]
pub(super) struct Queue {
    pub(super) writer: Cursor,
    pub(super) reader: Cursor,
    /// From the start of the reader's segment to the start of the writer's.
    lead: usize,
}

impl Queue {
    /// A queue that will never hold more than `most`.
    pub(super) fn new(first: Segment, most: usize) -> Self {
        if first.header().size >= most {
            first.link(first);
        }
        Self { writer: Cursor::new(first), reader: Cursor::new(first), lead: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.lead + self.writer.offset() - self.reader.offset()
    }

    /// The slot to write, if nothing else needs doing.
    #[inline(always)]
    pub(super) fn push_quickly(&mut self, slot_size: usize) -> Option<*mut u8> {
        (self.writer.at < self.writer.limit).then(|| self.writer.advance(slot_size))
    }

    /// The slot to read, if it has a message and nothing else needs doing.
    #[inline(always)]
    pub(super) fn pop_quickly(&mut self, slot_size: usize) -> Option<*mut u8> {
        let Self { writer, reader, .. } = self;
        let slot = reader.at;
        if slot == writer.at || slot >= reader.limit {
            return None;
        }
        reader.at = slot.wrapping_add(slot_size);
        if reader.at == writer.at {
            (reader.at, writer.at) = (reader.start, reader.start);
        }
        Some(slot)
    }

    /// The slot to write, after which `room` more may follow quickly. `None` if that takes a
    /// segment, and there is no `spare`.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        slot_size: usize,
        room: usize,
        spare: &mut Option<Segment>,
    ) -> Option<*mut u8> {
        let full = self.writer.segment;
        if self.writer.at == full.end() {
            let next = full.header().next.or_else(|| spare.take())?;
            full.link(next);
            self.lead += full.header().size;
            self.writer = Cursor::new(next);
        }
        let slot = self.writer.advance(slot_size);
        let left = self.writer.segment.header().size - self.writer.offset();
        self.writer.limit = self.writer.at.wrapping_add(left.min(room));
        Some(slot)
    }

    /// The slot to read in a queue that is not empty, and a segment to free after the lock.
    #[inline(always)]
    pub(super) fn pop(&mut self, slot_size: usize) -> (*mut u8, Option<Segment>) {
        let old = self.reader.segment;
        if let Some(next) = old.header().next.filter(|_| self.reader.at == old.end()) {
            self.lead -= old.header().size;
            self.reader = Cursor::new(next);
        }
        self.reader.limit = self.reader.segment.end();
        (self.reader.advance(slot_size), Some(old).filter(|&old| old != self.reader.segment))
    }

    /// # Safety
    /// The segments must have been made for `slot`, and the queue must not be used again.
    pub(super) unsafe fn free(&mut self, slot: Layout) {
        let mut next = Some(self.reader.segment);
        while let Some(segment) = next {
            next = segment.header().next.filter(|&next| next != segment);
            // SAFETY: the caller's promise.
            unsafe { segment.free(slot) };
        }
    }
}
