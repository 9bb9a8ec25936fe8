//! A handle that keeps the allocation but not the value.

use core::{
    fmt,
    mem::ManuallyDrop,
    num::NonZero,
    ptr::{self, NonNull},
};

use super::{
    Arc,
    shared::{self, Counts},
};

/// As `std::sync::Weak`, for chips with no compare-and-swap.
pub struct Weak<T: ?Sized> {
    pub(super) value: NonNull<T>,
}

// SAFETY: as for `Arc`, which it can become.
unsafe impl<T: ?Sized + Send + Sync> Send for Weak<T> {}
// SAFETY: as for `Arc`, which it can become.
unsafe impl<T: ?Sized + Send + Sync> Sync for Weak<T> {}

/// The address in a `Weak` that has no allocation. No value has it, as a header aligns them all.
const NOWHERE: NonZero<usize> = NonZero::<usize>::MAX;

impl<T> Weak<T> {
    /// A handle to nothing, which allocates nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { value: NonNull::without_provenance(NOWHERE) }
    }
}

impl<T: ?Sized> Weak<T> {
    /// A strong handle, unless the value is gone.
    #[must_use]
    pub fn upgrade(&self) -> Option<Arc<T>> {
        self.counts(|counts| (counts.strong > 0).then(|| shared::increment(&mut counts.strong)))??;
        Some(Arc::owning(self.value))
    }

    /// How many `Arc`s there are.
    #[must_use]
    pub fn strong_count(&self) -> usize {
        self.counts(|counts| counts.strong).unwrap_or(0)
    }

    /// How many `Weak`s there are, or 0 if the value is gone.
    #[must_use]
    pub fn weak_count(&self) -> usize {
        self.counts(|counts| if counts.strong > 0 { counts.weak - 1 } else { 0 }).unwrap_or(0)
    }

    /// Whether both have the same allocation, or both none.
    #[must_use]
    pub fn ptr_eq(&self, other: &Self) -> bool {
        ptr::addr_eq(self.as_ptr(), other.as_ptr())
    }

    /// The address of the value, which may be gone.
    #[must_use]
    pub fn as_ptr(&self) -> *const T {
        self.value.as_ptr()
    }

    /// As [`as_ptr`](Self::as_ptr), and the pointer keeps this handle's count.
    #[must_use]
    pub fn into_raw(self) -> *const T {
        ManuallyDrop::new(self).as_ptr()
    }

    /// Undoes [`into_raw`](Self::into_raw).
    ///
    /// # Safety
    /// `ptr` must come from it, and still have its count.
    pub unsafe fn from_raw(ptr: *const T) -> Self {
        // SAFETY: `into_raw` never returns null.
        Self { value: unsafe { NonNull::new_unchecked(ptr.cast_mut()) } }
    }

    fn counts<R>(&self, change: impl FnOnce(&mut Counts) -> R) -> Option<R> {
        // SAFETY: a handle that has an allocation owns a weak count.
        (self.value.addr() != NOWHERE).then(|| unsafe { shared::counts(self.value.cast(), change) })
    }
}

impl<T: ?Sized> Clone for Weak<T> {
    fn clone(&self) -> Self {
        self.counts(|counts| shared::increment(&mut counts.weak));
        Self { value: self.value }
    }
}

impl<T: ?Sized> Drop for Weak<T> {
    fn drop(&mut self) {
        if self.counts(|counts| shared::decrement(&mut counts.weak)) == Some(true) {
            // SAFETY: the strong handles share one weak count, so they are gone too.
            unsafe { shared::free(self.value.cast()) }
        }
    }
}

impl<T> Default for Weak<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: ?Sized> fmt::Debug for Weak<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(Weak)")
    }
}
