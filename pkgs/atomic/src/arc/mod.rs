//! `Arc` where a stock `alloc` has none.
//!
//! `portable-atomic-util` has one, but builds only if the firmware gives `portable-atomic` a
//! backend. This one keeps its counts in a critical section; destructors and the allocator run
//! outside it.
#![cfg_attr(test, allow(dead_code, unreachable_pub))]

mod shared;
mod traits;
mod weak;

use core::{
    alloc::Layout,
    any::Any,
    marker::PhantomData,
    mem::{self, ManuallyDrop, MaybeUninit},
    ops::Deref,
    pin::Pin,
    ptr::{self, NonNull},
};

use shared::Counts;
pub use weak::Weak;

/// As `std::sync::Arc`, for chips with no compare-and-swap.
///
/// Stable Rust coerces only its own pointers, so make an `Arc<dyn Trait>` with
/// `Arc::from(Box::new(value) as Box<dyn Trait>)`.
pub struct Arc<T: ?Sized> {
    value: NonNull<T>,
    owns: PhantomData<T>,
}

// SAFETY: any handle may read the value or be the one to drop it, and the counts are locked.
unsafe impl<T: ?Sized + Send + Sync> Send for Arc<T> {}
// SAFETY: a shared handle can be cloned, so this is as `Send`.
unsafe impl<T: ?Sized + Send + Sync> Sync for Arc<T> {}

impl<T> Arc<T> {
    /// Moves `value` to the heap.
    pub fn new(value: T) -> Self {
        let room = shared::allocate(Layout::new::<T>(), Counts::UNIQUE).cast();
        // SAFETY: the room is new, and fits a `T`.
        unsafe { room.write(value) };
        Self::owning(room)
    }

    /// A value that holds weak handles to itself. They upgrade only once `make` has returned.
    pub fn new_cyclic<F: FnOnce(&Weak<T>) -> T>(make: F) -> Self {
        let room = shared::allocate(Layout::new::<T>(), Counts { strong: 0, weak: 1 }).cast();
        let weak = Weak { value: room };
        // SAFETY: nobody reads the room while the strong count is 0, and we own a weak count.
        unsafe {
            room.write(make(&weak));
            shared::counts(room.cast(), |counts| counts.strong = 1);
        }
        // Its count becomes the one that the strong handles share.
        mem::forget(weak);
        Self::owning(room)
    }

    /// Room for a value.
    #[must_use]
    pub fn new_uninit() -> Arc<MaybeUninit<T>> {
        Arc::owning(shared::allocate(Layout::new::<T>(), Counts::UNIQUE).cast())
    }

    /// Room for a value, filled with zeros.
    #[must_use]
    pub fn new_zeroed() -> Arc<MaybeUninit<T>> {
        let room = Self::new_uninit();
        // SAFETY: the room is new.
        unsafe { room.value.write_bytes(0, 1) };
        room
    }

    /// Moves `value` to the heap, for good.
    pub fn pin(value: T) -> Pin<Self> {
        // SAFETY: only the methods that take an unpinned `Arc` move a value out.
        unsafe { Pin::new_unchecked(Self::new(value)) }
    }

    /// The value if this is the only strong handle, and else the handle.
    pub fn try_unwrap(this: Self) -> Result<T, Self> {
        if Self::counts(&this, |counts| counts.strong == 1 && shared::decrement(&mut counts.strong))
        {
            // SAFETY: we took the last strong count.
            Ok(unsafe { Self::move_out(ManuallyDrop::new(this).value) })
        } else {
            Err(this)
        }
    }

    /// Drops the handle, and returns the value if it was the last.
    pub fn into_inner(this: Self) -> Option<T> {
        let this = ManuallyDrop::new(this);
        let last = Self::counts(&this, |counts| shared::decrement(&mut counts.strong));
        // SAFETY: we took the last strong count.
        last.then(|| unsafe { Self::move_out(this.value) })
    }

    /// # Safety
    /// The caller must have taken the last strong count.
    unsafe fn move_out(value: NonNull<T>) -> T {
        let _shared_count = Weak { value };
        // SAFETY: nobody else can reach the value now.
        unsafe { value.read() }
    }
}

impl<T: Clone> Arc<T> {
    /// The value, which is cloned first if it is shared. Weak handles lose it.
    pub fn make_mut(this: &mut Self) -> &mut T {
        let Counts { strong, weak } = Self::counts(this, |counts| *counts);
        if strong > 1 {
            *this = Self::new(T::clone(this));
        } else if weak > 1 {
            // Allocated first, so that nothing can panic while `this` has been moved from.
            let room = Self::new_uninit();
            // SAFETY: `this` is written back on both paths, and `room` is new.
            unsafe {
                match Self::try_unwrap(ptr::read(this)) {
                    Ok(value) => {
                        room.value.write(MaybeUninit::new(value));
                        ptr::write(this, room.assume_init());
                    }
                    Err(upgraded_meanwhile) => {
                        ptr::write(this, upgraded_meanwhile);
                        *this = Self::new(T::clone(this));
                    }
                }
            }
        }
        // SAFETY: `this` is now the only handle of either kind.
        unsafe { this.value.as_mut() }
    }

    /// The value, or a clone of it if it is shared.
    pub fn unwrap_or_clone(this: Self) -> T {
        Self::try_unwrap(this).unwrap_or_else(|shared| T::clone(&shared))
    }
}

impl<T> Arc<[T]> {
    /// Room for `len` values.
    #[must_use]
    pub fn new_uninit_slice(len: usize) -> Arc<[MaybeUninit<T>]> {
        let Ok(layout) = Layout::array::<T>(len) else { panic!("capacity overflow") };
        let room = shared::allocate(layout, Counts::UNIQUE).cast();
        Arc::owning(NonNull::slice_from_raw_parts(room, len))
    }

    /// Room for `len` values, filled with zeros.
    #[must_use]
    pub fn new_zeroed_slice(len: usize) -> Arc<[MaybeUninit<T>]> {
        let room = Self::new_uninit_slice(len);
        // SAFETY: the room is new.
        unsafe { room.value.cast::<T>().write_bytes(0, len) };
        room
    }
}

impl<T> Arc<MaybeUninit<T>> {
    /// The same handle, to the value.
    ///
    /// # Safety
    /// It must be initialised.
    pub unsafe fn assume_init(self) -> Arc<T> {
        Arc::owning(ManuallyDrop::new(self).value.cast())
    }
}

impl<T> Arc<[MaybeUninit<T>]> {
    /// The same handle, to the values.
    ///
    /// # Safety
    /// They must all be initialised.
    pub unsafe fn assume_init(self) -> Arc<[T]> {
        // SAFETY: the layout is the same.
        unsafe { Arc::from_raw(Self::into_raw(self) as *const [T]) }
    }
}

impl Arc<dyn Any + Send + Sync> {
    /// The same handle as an `Arc<T>`, if the value is a `T`.
    pub fn downcast<T: Any + Send + Sync>(self) -> Result<Arc<T>, Self> {
        if (*self).is::<T>() {
            Ok(Arc::owning(ManuallyDrop::new(self).value.cast()))
        } else {
            Err(self)
        }
    }
}

impl<T: ?Sized> Arc<T> {
    /// A weak handle to the same value.
    #[must_use]
    pub fn downgrade(this: &Self) -> Weak<T> {
        Self::counts(this, |counts| shared::increment(&mut counts.weak));
        Weak { value: this.value }
    }

    /// How many `Arc`s there are.
    #[must_use]
    pub fn strong_count(this: &Self) -> usize {
        Self::counts(this, |counts| counts.strong)
    }

    /// How many `Weak`s there are.
    #[must_use]
    pub fn weak_count(this: &Self) -> usize {
        Self::counts(this, |counts| counts.weak - 1)
    }

    /// The value, if there is no other handle of either kind.
    pub fn get_mut(this: &mut Self) -> Option<&mut T> {
        if Self::counts(this, |counts| *counts != Counts::UNIQUE) {
            return None;
        }
        // SAFETY: only `this`, which stays borrowed, could make another handle.
        Some(unsafe { this.value.as_mut() })
    }

    /// Whether both have the same allocation.
    pub fn ptr_eq(this: &Self, other: &Self) -> bool {
        ptr::addr_eq(Self::as_ptr(this), Self::as_ptr(other))
    }

    /// The address of the value.
    #[must_use]
    pub fn as_ptr(this: &Self) -> *const T {
        this.value.as_ptr()
    }

    /// As [`as_ptr`](Self::as_ptr), and the pointer keeps this handle's count.
    #[must_use]
    pub fn into_raw(this: Self) -> *const T {
        Self::as_ptr(&ManuallyDrop::new(this))
    }

    /// Undoes [`into_raw`](Self::into_raw).
    ///
    /// # Safety
    /// `ptr` must come from it, perhaps coerced, and still have its count.
    pub unsafe fn from_raw(ptr: *const T) -> Self {
        // SAFETY: `into_raw` never returns null.
        Self::owning(unsafe { NonNull::new_unchecked(ptr.cast_mut()) })
    }

    /// Gives `ptr` one more count.
    ///
    /// # Safety
    /// As for [`from_raw`](Self::from_raw).
    pub unsafe fn increment_strong_count(ptr: *const T) {
        // SAFETY: the contract is our caller's.
        mem::forget(Self::clone(&ManuallyDrop::new(unsafe { Self::from_raw(ptr) })));
    }

    /// Takes one count from `ptr`.
    ///
    /// # Safety
    /// As for [`from_raw`](Self::from_raw).
    pub unsafe fn decrement_strong_count(ptr: *const T) {
        // SAFETY: the contract is our caller's.
        drop(unsafe { Self::from_raw(ptr) });
    }

    /// The handle for a strong count that the caller has made.
    fn owning(value: NonNull<T>) -> Self {
        Self { value, owns: PhantomData }
    }

    fn counts<R>(this: &Self, change: impl FnOnce(&mut Counts) -> R) -> R {
        // SAFETY: a handle owns a strong count.
        unsafe { shared::counts(this.value.cast(), change) }
    }
}

impl<T: ?Sized> Deref for Arc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the value lives while there is a strong handle.
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> Clone for Arc<T> {
    fn clone(&self) -> Self {
        Self::counts(self, |counts| shared::increment(&mut counts.strong));
        Self::owning(self.value)
    }
}

impl<T: ?Sized> Drop for Arc<T> {
    fn drop(&mut self) {
        if Self::counts(self, |counts| shared::decrement(&mut counts.strong)) {
            let _shared_count = Weak { value: self.value };
            // SAFETY: that was the last strong count.
            unsafe { self.value.drop_in_place() }
        }
    }
}

#[cfg(test)]
mod tests;
