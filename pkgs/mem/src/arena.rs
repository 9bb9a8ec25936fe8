//! Safe bump allocation from a borrowed buffer.

use core::{
    alloc::Layout, cell::Cell, error::Error, fmt, marker::PhantomData, mem::MaybeUninit,
    ptr::NonNull, slice,
};

/// Hands out parts of a buffer, and frees them all at once.
///
/// The borrow checker proves that nothing outlives a [`reset`](Self::reset) or a
/// [`scope`](Self::scope). Destructors do not run: a value that owns something else leaks it.
///
/// ```
/// use core::mem::MaybeUninit;
/// use freestd_mem::Arena;
///
/// let mut buffer = [MaybeUninit::uninit(); 256];
/// let mut arena = Arena::new(&mut buffer);
///
/// let name = arena.alloc_str("pump")?;
/// let sum = arena.scope(|scratch| {
///     scratch.alloc_slice_with(10, |i| i * name.len()).map(|all| all.iter().sum::<usize>())
/// })?;
/// assert_eq!((sum, arena.used()), (180, 4));
///
/// arena.reset();
/// assert_eq!(arena.used(), 0);
/// # Ok::<(), freestd_mem::OutOfMemory>(())
/// ```
pub struct Arena<'buffer> {
    base: NonNull<u8>,
    /// The end of the free space. It moves down, since rounding down to an alignment is one step.
    top: Cell<NonNull<u8>>,
    capacity: usize,
    buffer: PhantomData<&'buffer mut [MaybeUninit<u8>]>,
}

// SAFETY: an arena is a unique borrow of plain bytes; it never touches the values put in it.
unsafe impl Send for Arena<'_> {}

#[expect(clippy::mut_from_ref, reason = "each call returns bytes that no other call has")]
impl<'buffer> Arena<'buffer> {
    /// An empty arena that fills `buffer`.
    pub const fn new(buffer: &'buffer mut [MaybeUninit<u8>]) -> Self {
        let capacity = buffer.len();
        let base = NonNull::from_mut(buffer).cast();
        // SAFETY: that is the buffer's end.
        Self { base, top: Cell::new(unsafe { base.add(capacity) }), capacity, buffer: PhantomData }
    }

    /// The size of the buffer.
    pub const fn capacity(&self) -> usize {
        self.capacity
    }

    /// The bytes taken so far, alignment padding included.
    pub const fn used(&self) -> usize {
        self.capacity - self.remaining()
    }

    /// The bytes left.
    pub const fn remaining(&self) -> usize {
        // SAFETY: `top` is in the buffer, or at its end.
        unsafe { self.top.get().offset_from_unsigned(self.base) }
    }

    /// Uninitialised bytes of the given size and alignment.
    #[inline]
    pub fn alloc_layout(&self, layout: Layout) -> Result<&mut [MaybeUninit<u8>], OutOfMemory> {
        let start = if layout.size() == 0 {
            layout.dangling_ptr()
        } else {
            let top = self.top.get();
            let start = top.addr().get().checked_sub(layout.size()).ok_or(OutOfMemory)?;
            let start = start & !(layout.align() - 1);
            if start < self.base.addr().get() {
                return Err(OutOfMemory);
            }
            // SAFETY: `start` is in the buffer.
            self.top.set(unsafe { NonNull::new_unchecked(top.as_ptr().with_addr(start)) });
            self.top.get()
        };
        // SAFETY: `top` is below these bytes for as long as `self` stays borrowed.
        Ok(unsafe { slice::from_raw_parts_mut(start.as_ptr().cast(), layout.size()) })
    }

    /// Moves `value` into the arena.
    #[inline]
    pub fn alloc<T>(&self, value: T) -> Result<&mut T, OutOfMemory> {
        let slot = self.alloc_layout(Layout::new::<T>())?.as_mut_ptr().cast::<MaybeUninit<T>>();
        // SAFETY: the bytes are ours, with the size and alignment of a `T`.
        Ok(unsafe { &mut *slot }.write(value))
    }

    /// Copies `values` into the arena.
    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> Result<&mut [T], OutOfMemory> {
        Ok(self.slots(values.len())?.write_copy_of_slice(values))
    }

    /// A slice of `len` values, each made by `make` from its index.
    pub fn alloc_slice_with<T>(
        &self,
        len: usize,
        mut make: impl FnMut(usize) -> T,
    ) -> Result<&mut [T], OutOfMemory> {
        let slots = self.slots(len)?;
        for (index, slot) in slots.iter_mut().enumerate() {
            slot.write(make(index));
        }
        // SAFETY: the loop has written every slot.
        Ok(unsafe { slots.assume_init_mut() })
    }

    /// Copies `text` into the arena.
    pub fn alloc_str(&self, text: &str) -> Result<&mut str, OutOfMemory> {
        let bytes = self.alloc_slice(text.as_bytes())?;
        // SAFETY: the bytes are a copy of a `str`.
        Ok(unsafe { str::from_utf8_unchecked_mut(bytes) })
    }

    /// Lends all the free space to `work` as an arena of its own, and takes it back afterwards.
    ///
    /// Earlier values stay usable, but `self` is full meanwhile. Nothing escapes the scope:
    ///
    /// ```compile_fail
    /// # let mut buffer = [core::mem::MaybeUninit::uninit(); 16];
    /// # let arena = freestd_mem::Arena::new(&mut buffer);
    /// let escaped = arena.scope(|scratch| scratch.alloc(1).unwrap());
    /// ```
    pub fn scope<R>(&self, work: impl FnOnce(&mut Arena<'_>) -> R) -> R {
        struct Rewind<'a>(&'a Cell<NonNull<u8>>, NonNull<u8>);
        impl Drop for Rewind<'_> {
            fn drop(&mut self) {
                self.0.set(self.1);
            }
        }

        let capacity = self.remaining();
        let rewind = Rewind(&self.top, self.top.replace(self.base));
        work(&mut Arena {
            base: self.base,
            top: Cell::new(rewind.1),
            capacity,
            buffer: PhantomData,
        })
    }

    /// Frees everything. No value survives it:
    ///
    /// ```compile_fail,E0502
    /// # let mut buffer = [core::mem::MaybeUninit::uninit(); 16];
    /// # let mut arena = freestd_mem::Arena::new(&mut buffer);
    /// let stale = arena.alloc(1).unwrap();
    /// arena.reset();
    /// *stale += 1;
    /// ```
    pub const fn reset(&mut self) {
        // SAFETY: that is the buffer's end.
        *self.top.get_mut() = unsafe { self.base.add(self.capacity) };
    }

    fn slots<T>(&self, len: usize) -> Result<&mut [MaybeUninit<T>], OutOfMemory> {
        let bytes = self.alloc_layout(Layout::array::<T>(len).map_err(|_| OutOfMemory)?)?;
        // SAFETY: the bytes are ours, with the size and alignment of `len` values.
        Ok(unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), len) })
    }
}

impl fmt::Debug for Arena<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (used, capacity) = (self.used(), self.capacity);
        f.debug_struct("Arena").field("used", &used).field("capacity", &capacity).finish()
    }
}

/// An [`Arena`] has too little room left for the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the arena has too little room left")
    }
}

impl Error for OutOfMemory {}
