//! The general heap: segregated fit with boundary tags, behind a small cache.
//!
//! Every request is a few steps of bounded length, each in a critical section of its own, and the
//! heap is whole between any two of them.

mod bins;
mod block;
mod pool;
mod source;

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::UnsafeCell,
    fmt,
    mem::MaybeUninit,
    ptr::{self, NonNull},
};

use block::{Block, GRAIN, MIN_SIZE, WORD, size_for};
use pool::{Pool, REGION_OVERHEAD};
pub use source::{BoardRam, Fixed, Source};

/// How many of the smallest sizes keep their last freed block at hand.
const CACHED_SIZES: usize = 8;

/// A heap that reclaims, works in bounded time, and is safe from interrupts and other cores.
///
/// A block costs one word beside its contents, and is rounded up to two words.
///
/// ```
/// use core::{alloc::{GlobalAlloc, Layout}, mem::MaybeUninit};
/// use freestd_mem::{Fixed, Heap};
///
/// let heap = Heap::with_source(Fixed);
/// heap.add_region(Box::leak(Box::new([MaybeUninit::uninit(); 1024])));
/// // SAFETY: the size is not zero.
/// assert!(!unsafe { heap.alloc(Layout::new::<[u8; 900]>()) }.is_null());
/// ```
pub struct Heap<S = BoardRam> {
    state: UnsafeCell<State>,
    source: S,
}

// The most used fields come first, where short load instructions reach them.
#[repr(C)]
struct State {
    /// Payloads of blocks that are freed but still marked used, by [`cache_slot`].
    cache: [Option<NonNull<u8>>; CACHED_SIZES],
    /// The end marker of the source's latest region.
    end: Option<Block>,
    pool: Pool,
}

// SAFETY: the state, and every header, is touched only in a critical section.
unsafe impl<S: Sync> Sync for Heap<S> {}
// SAFETY: the heap owns the memory that it points to.
unsafe impl<S: Send> Send for Heap<S> {}

/// The cache slot for a payload of `size` bytes. Sizes that share a slot share a block size.
#[inline(always)]
fn cache_slot(size: usize) -> Option<usize> {
    Some((size + WORD - 1) / GRAIN).filter(|&slot| slot < CACHED_SIZES)
}

impl Heap {
    /// A heap that takes the board's free RAM when it first needs it.
    pub const fn new() -> Self {
        Self::with_source(BoardRam)
    }
}

impl<S: Source> Heap<S> {
    /// An empty heap that asks `source` for memory whenever it is full.
    pub const fn with_source(source: S) -> Self {
        let state = State { cache: [None; CACHED_SIZES], end: None, pool: Pool::EMPTY };
        Self { state: UnsafeCell::new(state), source }
    }

    /// Gives the heap `region`, which may have any alignment. One of under 8 words may go unused.
    pub fn add_region(&self, region: &'static mut [MaybeUninit<u8>]) {
        let len = region.len();
        // SAFETY: a `&'static mut` is ours alone for ever.
        unsafe { self.add_raw(NonNull::slice_from_raw_parts(NonNull::from(region).cast(), len)) }
    }

    /// As [`add_region`](Self::add_region), for memory that no reference can describe, such as a
    /// bank that ends at the top of the address space.
    ///
    /// # Safety
    /// `region` must be RAM that nothing else uses while the heap lives.
    pub unsafe fn add_raw(&self, region: NonNull<[u8]>) {
        // SAFETY: the caller gives the region away, so its one block is ours to free.
        unsafe {
            if let Some((block, _)) = self.lock(|_| pool::frame(region, None)) {
                self.release(block);
            }
        }
    }

    /// How many bytes fit in the block at `payload`. [`GlobalAlloc`]'s methods take that for its
    /// size, with any alignment up to the one that it was given.
    ///
    /// # Safety
    /// `payload` must be a live block of this heap, and the caller in a critical section, since a
    /// neighbour may change the header's flags.
    #[inline(always)]
    pub unsafe fn capacity(&self, payload: *mut u8) -> usize {
        // SAFETY: the caller's promise.
        unsafe { Block::of(NonNull::new_unchecked(payload)).header() }.size() - WORD
    }

    #[inline(always)]
    fn lock<R>(&self, step: impl FnOnce(&mut State) -> R) -> R {
        // SAFETY: the critical section keeps everyone else out, and no step locks again.
        critical_section::with(|_| step(unsafe { &mut *self.state.get() }))
    }

    /// The payload of a new block of `size` bytes.
    #[inline(always)]
    fn allocate(&self, size: usize) -> Option<NonNull<u8>> {
        self.take_fit(size).or_else(|| self.allocate_when_full(size))
    }

    #[inline(never)]
    fn take_fit(&self, size: usize) -> Option<NonNull<u8>> {
        self.lock(|State { pool, .. }| {
            // SAFETY: `pop` unlists a block that is large enough.
            pool.bins.pop(size).map(|block| unsafe { pool.take(block, size) })
        })
    }

    fn take_close_fit(&self, size: usize) -> Option<NonNull<u8>> {
        self.lock(|State { pool, .. }| {
            // SAFETY: `pop_close` unlists a block that is large enough.
            pool.bins.pop_close(size).map(|block| unsafe { pool.take(block, size) })
        })
    }

    /// Empties the cache, looks harder, and only then asks the source.
    #[cold]
    #[inline(never)]
    fn allocate_when_full(&self, size: usize) -> Option<NonNull<u8>> {
        for slot in 0..CACHED_SIZES {
            self.lock(|state| {
                if let Some(payload) = state.cache[slot].take() {
                    // SAFETY: a cached block is marked used, and has no owner.
                    unsafe { state.release(Block::of(payload)) }
                }
            });
        }
        let mut exhausted = false;
        loop {
            let found = self.take_fit(size).or_else(|| self.take_close_fit(size));
            if found.is_some() || exhausted {
                return found;
            }
            // Even a refusal earns one more look: an interrupt may have fetched the last region.
            exhausted = !self.grow(size);
        }
    }

    /// Asks the source and lists its region in one step, or an interrupt that came between the two
    /// would find both empty.
    fn grow(&self, size: usize) -> bool {
        self.lock(|state| {
            let Some(region) = self.source.more(size.saturating_add(REGION_OVERHEAD)) else {
                return false;
            };
            // SAFETY: a source gives its regions away, and lets adjacent ones be joined.
            unsafe {
                if let Some((block, end)) = pool::frame(region, state.end) {
                    state.end = Some(end);
                    state.release(block);
                }
            }
            !region.is_empty()
        })
    }

    /// Takes a block with room to spare, and frees what lies either side of the aligned part.
    #[cold]
    #[inline(never)]
    fn allocate_aligned(&self, layout: Layout) -> Option<NonNull<u8>> {
        let size = size_for(layout.size());
        let spare = self.allocate(size.checked_add(layout.align() + MIN_SIZE)?)?;
        let lead =
            MIN_SIZE + ((spare.addr().get() + MIN_SIZE).wrapping_neg() & (layout.align() - 1));
        // SAFETY: the block is ours, and `lead` and what follows it are both whole blocks.
        unsafe {
            let front = Block::of(spare);
            let block = self.lock(|_| pool::split(front, lead));
            self.release(front);
            self.resize(block, size);
            Some(block.payload())
        }
    }

    /// # Safety
    /// As for [`Pool::release`].
    #[inline(always)]
    unsafe fn release(&self, block: Block) {
        // SAFETY: the contract is our caller's.
        self.lock(|state| unsafe { state.release(block) });
    }

    /// # Safety
    /// As for [`Pool::resize`].
    #[inline(always)]
    unsafe fn resize(&self, block: Block, size: usize) -> bool {
        // SAFETY: the contract is our caller's.
        self.lock(|state| unsafe { state.resize(block, size) })
    }
}

// Out of line, so that each is in flash once. The contracts are those of `Pool`'s methods.
impl State {
    #[inline(never)]
    unsafe fn release(&mut self, block: Block) {
        // SAFETY: the contract is our caller's.
        unsafe { self.pool.release(block) }
    }

    #[inline(never)]
    unsafe fn resize(&mut self, block: Block, size: usize) -> bool {
        // SAFETY: the contract is our caller's.
        unsafe { self.pool.resize(block, size) }
    }
}

// SAFETY: a block is in one place at a time: with its owner, in the cache, or in a bin.
unsafe impl<S: Source> GlobalAlloc for Heap<S> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let payload = if layout.align() > GRAIN {
            self.allocate_aligned(layout)
        } else {
            cache_slot(layout.size())
                .and_then(|slot| self.lock(|state| state.cache[slot].take()))
                .or_else(|| self.allocate(size_for(layout.size())))
        };
        payload.map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    #[inline]
    unsafe fn dealloc(&self, payload: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a block of this heap, and a cached block has no owner.
        unsafe {
            let payload = NonNull::new_unchecked(payload);
            self.lock(|state| {
                let freed = match cache_slot(layout.size()) {
                    Some(slot) => state.cache[slot].replace(payload),
                    None => Some(payload),
                };
                if let Some(payload) = freed {
                    state.release(Block::of(payload));
                }
            });
        }
    }

    unsafe fn realloc(&self, payload: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller owns a block of this heap, and vouches for `new_size`.
        unsafe {
            if self.resize(Block::of(NonNull::new_unchecked(payload)), size_for(new_size)) {
                return payload;
            }
            crate::relocate(self, payload, layout, new_size)
        }
    }
}

impl Default for Heap {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for Heap<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heap").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
