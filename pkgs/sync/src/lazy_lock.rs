//! A value that is made when it is first used.

use core::{
    cell::UnsafeCell,
    fmt, hint, mem,
    ops::{Deref, DerefMut},
    panic::{RefUnwindSafe, UnwindSafe},
};

use crate::Once;

/// A value that its first user makes. As `std::sync::LazyLock`.
///
/// # Panics
/// Using it panics in an interrupt handler if it is being made just then, and anywhere if making
/// it has panicked. [`get`](Self::get) never does.
pub struct LazyLock<T, F = fn() -> T> {
    once: Once,
    slot: UnsafeCell<Slot<T, F>>,
}

enum Slot<T, F> {
    Recipe(F),
    Value(T),
    /// The recipe is running, or has panicked.
    Empty,
}

// SAFETY: one context runs the recipe, and all read the value only after `once` has published it.
unsafe impl<T: Sync + Send, F: Send> Sync for LazyLock<T, F> {}
impl<T: RefUnwindSafe + UnwindSafe, F: UnwindSafe> RefUnwindSafe for LazyLock<T, F> {}

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    /// A value that `f` will make.
    pub const fn new(f: F) -> Self {
        Self { once: Once::new(), slot: UnsafeCell::new(Slot::Recipe(f)) }
    }

    /// The value, made now if need be.
    #[inline]
    #[track_caller]
    pub fn force(this: &Self) -> &T {
        this.once.call_once_force(|_| {
            // SAFETY: only the one running initialiser touches the slot.
            let slot = unsafe { &mut *this.slot.get() };
            match mem::replace(slot, Slot::Empty) {
                Slot::Recipe(make) => *slot = Slot::Value(make()),
                _ => panic!("LazyLock instance has previously been poisoned"),
            }
        });
        // SAFETY: `once` has completed.
        unsafe { Self::value(this) }
    }

    /// The value, made now if need be.
    #[track_caller]
    pub fn force_mut(this: &mut Self) -> &mut T {
        Self::force(this);
        // SAFETY: `force` has left a value.
        unsafe { Self::get_mut(this).unwrap_unchecked() }
    }
}

impl<T, F> LazyLock<T, F> {
    /// The value, if it has been made.
    #[inline]
    pub fn get(this: &Self) -> Option<&T> {
        // SAFETY: `once` has completed.
        this.once.is_completed().then(|| unsafe { Self::value(this) })
    }

    /// The value, if it has been made.
    pub fn get_mut(this: &mut Self) -> Option<&mut T> {
        match this.slot.get_mut() {
            Slot::Value(value) => Some(value),
            _ => None,
        }
    }

    /// # Safety
    /// `once` must have completed.
    #[inline]
    unsafe fn value(this: &Self) -> &T {
        // SAFETY: an initialiser that completes leaves a value, and nothing writes after it.
        unsafe {
            let Slot::Value(value) = &*this.slot.get() else { hint::unreachable_unchecked() };
            value
        }
    }
}

impl<T, F: FnOnce() -> T> Deref for LazyLock<T, F> {
    type Target = T;

    #[inline]
    #[track_caller]
    fn deref(&self) -> &T {
        Self::force(self)
    }
}

impl<T, F: FnOnce() -> T> DerefMut for LazyLock<T, F> {
    #[track_caller]
    fn deref_mut(&mut self) -> &mut T {
        Self::force_mut(self)
    }
}

impl<T: Default> Default for LazyLock<T> {
    fn default() -> Self {
        Self::new(T::default)
    }
}

impl<T: fmt::Debug, F> fmt::Debug for LazyLock<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::debug_cell(f, "LazyLock", Self::get(self))
    }
}
