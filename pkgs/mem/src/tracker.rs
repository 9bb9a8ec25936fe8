//! Counts what another allocator does.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    fmt,
};

use critical_section::Mutex;

/// What a [`Tracker`] has seen. Sizes are the bytes asked for, so they don't depend on the allocator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The bytes allocated and not yet freed.
    pub live: usize,
    /// The greatest value that `live` has had.
    pub peak: usize,
    /// The allocations and reallocations that succeeded.
    pub count: u64,
}

/// Wraps an allocator and keeps [`Stats`] of it.
///
/// The figures change together in a critical section, so they are exact and agree with each other
/// whatever atomics the chip has.
///
/// ```
/// use freestd_mem::Tracker;
///
/// #[global_allocator]
/// static HEAP: Tracker<std::alloc::System> = Tracker::new(std::alloc::System);
///
/// fn main() {
///     let before = HEAP.stats();
///     drop(std::hint::black_box(vec![0u8; 4000]));
///     let after = HEAP.stats();
///     assert_eq!((after.live, after.count), (before.live, before.count + 1));
///     assert!(after.peak >= before.live + 4000);
/// }
/// ```
pub struct Tracker<A> {
    stats: Mutex<Cell<Stats>>,
    inner: A,
}

impl<A> Tracker<A> {
    /// Tracks `inner`, from zero.
    pub const fn new(inner: A) -> Self {
        Self { stats: Mutex::new(Cell::new(Stats { live: 0, peak: 0, count: 0 })), inner }
    }

    /// The allocator that is tracked.
    pub const fn inner(&self) -> &A {
        &self.inner
    }

    /// All the figures, at one instant.
    pub fn stats(&self) -> Stats {
        critical_section::with(|cs| self.stats.borrow(cs).get())
    }

    /// [`Stats::live`].
    pub fn live(&self) -> usize {
        self.stats().live
    }

    /// [`Stats::peak`].
    pub fn peak(&self) -> usize {
        self.stats().peak
    }

    /// [`Stats::count`].
    pub fn count(&self) -> u64 {
        self.stats().count
    }

    /// Lowers the peak to what is live now, so that the next piece of work can be measured.
    pub fn reset_peak(&self) {
        self.update(|stats| Stats { peak: stats.live, ..stats });
    }

    fn update(&self, change: impl FnOnce(Stats) -> Stats) {
        critical_section::with(|cs| self.stats.borrow(cs).update(change));
    }

    /// Counts `block` in place of `old_size` bytes, unless the request failed.
    fn record(&self, block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
        if !block.is_null() {
            self.update(|Stats { live, peak, count }| {
                let live = live - old_size + new_size;
                Stats { live, peak: peak.max(live), count: count + 1 }
            });
        }
        block
    }
}

// SAFETY: every call goes to `inner` unchanged.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Tracker<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        self.record(unsafe { self.inner.alloc(layout) }, 0, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        self.record(unsafe { self.inner.alloc_zeroed(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        self.record(unsafe { self.inner.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // Counted first, or an interrupt that reused the block would add it to the peak twice.
        self.update(|stats| Stats { live: stats.live - layout.size(), ..stats });
        // SAFETY: the contract is our caller's.
        unsafe { self.inner.dealloc(block, layout) }
    }
}

impl<A> fmt::Debug for Tracker<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tracker").field(&self.stats()).finish()
    }
}
