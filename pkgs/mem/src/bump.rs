//! An allocator that only moves one offset through its own buffer.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::{Cell, UnsafeCell},
    fmt,
    mem::MaybeUninit,
    ptr::{self, NonNull},
};

use critical_section::Mutex;

use crate::Arena;

/// A bump allocator over `N` bytes of its own, safe from interrupts and other cores.
///
/// Only the newest block is reclaimed when freed, or resized where it lies. As a `static` the
/// buffer takes no flash.
///
/// ```
/// use freestd_mem::Bump;
///
/// #[global_allocator]
/// static HEAP: Bump<65536> = Bump::new();
///
/// fn main() {
///     let before = HEAP.used();
///     let bytes = std::hint::black_box(vec![7u8; 100]);
///     assert_eq!(HEAP.used(), before + bytes.len());
/// }
/// ```
// The offset comes first, where a short load instruction reaches it.
#[repr(C)]
pub struct Bump<const N: usize> {
    used: Mutex<Cell<usize>>,
    buffer: Buffer<N>,
}

#[repr(align(8))]
struct Buffer<const N: usize>(UnsafeCell<[MaybeUninit<u8>; N]>);

// SAFETY: each byte of the buffer is handed to one owner, under the lock.
unsafe impl<const N: usize> Sync for Bump<N> {}

impl<const N: usize> Bump<N> {
    /// An allocator with all `N` bytes free.
    pub const fn new() -> Self {
        let buffer = Buffer(UnsafeCell::new([MaybeUninit::uninit(); N]));
        Self { used: Mutex::new(Cell::new(0)), buffer }
    }

    /// The size of the buffer.
    pub const fn capacity(&self) -> usize {
        N
    }

    /// The bytes taken so far, alignment padding included.
    pub fn used(&self) -> usize {
        critical_section::with(|cs| self.used.borrow(cs).get())
    }

    /// The bytes left.
    pub fn remaining(&self) -> usize {
        N - self.used()
    }

    /// Takes `len` bytes for good and makes an [`Arena`] of them; `None` if too few are left.
    pub fn arena(&self, len: usize) -> Option<Arena<'_>> {
        let start = NonNull::new(self.take(Layout::array::<u8>(len).ok()?))?;
        // SAFETY: these bytes of `self` are ours alone, and are never given back.
        Some(Arena::new(unsafe { NonNull::slice_from_raw_parts(start.cast(), len).as_mut() }))
    }

    /// Frees everything.
    ///
    /// # Safety
    /// No block or arena from this allocator may be used or freed afterwards.
    pub unsafe fn reset(&self) {
        critical_section::with(|cs| self.used.borrow(cs).set(0));
    }

    fn base(&self) -> *mut u8 {
        self.buffer.0.get().cast()
    }

    #[inline(always)]
    fn take(&self, layout: Layout) -> *mut u8 {
        critical_section::with(|cs| {
            let used = self.used.borrow(cs);
            // The buffer is aligned for most requests, so its address need not come into it.
            let base =
                if layout.align() > align_of::<Buffer<N>>() { self.base().addr() } else { 0 };
            // `N` and a padded layout are each at most `isize::MAX`, so `end` does not overflow.
            let mask = layout.align() - 1;
            let start = (base.wrapping_add(used.get() + mask) & !mask).wrapping_sub(base);
            let end = start + layout.size();
            if end > N {
                return ptr::null_mut();
            }
            used.set(end);
            self.base().wrapping_add(start)
        })
    }

    /// Moves the end of `block`, if it is the newest and there is room.
    #[inline]
    fn resize_newest(&self, block: *mut u8, old_size: usize, new_size: usize) -> bool {
        let start = block.addr() - self.base().addr();
        critical_section::with(|cs| {
            let used = self.used.borrow(cs);
            let possible = used.get() == start + old_size && start + new_size <= N;
            if possible {
                used.set(start + new_size);
            }
            possible
        })
    }
}

// SAFETY: `take` keeps blocks aligned and in the buffer, and `used` never falls below the end of a
// live block.
unsafe impl<const N: usize> GlobalAlloc for Bump<N> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.take(layout)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.resize_newest(block, layout.size(), 0);
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if self.resize_newest(block, layout.size(), new_size) || new_size <= layout.size() {
            return block;
        }
        // SAFETY: the contract is our caller's.
        unsafe { crate::relocate(self, block, layout, new_size) }
    }
}

impl<const N: usize> Default for Bump<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Bump<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bump").field("used", &self.used()).field("capacity", &N).finish()
    }
}
