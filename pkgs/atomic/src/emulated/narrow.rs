//! The types that only chips with no compare-and-swap at all need.
#![expect(clippy::declare_interior_mutable_const, reason = "the constants initialise statics")]

use super::*;

// `align` only raises a type's alignment, and pointer-sized values need no raising.
integers! {
    AtomicU8, u8, align 1;
    AtomicI8, i8, align 1;
    AtomicU16, u16, align 2;
    AtomicI16, i16, align 2;
    AtomicU32, u32, align 4;
    AtomicI32, i32, align 4;
    AtomicUsize, usize, align 1;
    AtomicIsize, isize, align 1;
}
atomic!(AtomicBool, bool, align 1);
atomic!(AtomicPtr<T>, *mut T, align 1);

impl AtomicBool {
    bitwise!(bool);

    /// Inverts the value, and returns the previous one.
    #[inline]
    pub fn fetch_not(&self, order: Ordering) -> bool {
        self.fetch_xor(true, order)
    }
}

impl<T> AtomicPtr<T> {
    fetch! { *mut T, usize:
        fetch_ptr_add |old, count| old.wrapping_add(count);
        fetch_ptr_sub |old, count| old.wrapping_sub(count);
        fetch_byte_add |old, bytes| old.wrapping_byte_add(bytes);
        fetch_byte_sub |old, bytes| old.wrapping_byte_sub(bytes);
        fetch_and |old, bits| old.map_addr(|addr| addr & bits);
        fetch_or |old, bits| old.map_addr(|addr| addr | bits);
        fetch_xor |old, bits| old.map_addr(|addr| addr ^ bits);
    }
}

impl<T> fmt::Pointer for AtomicPtr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.load(Relaxed), f)
    }
}

/// An atomic that holds `false`.
#[deprecated(note = "use `AtomicBool::new(false)`")]
pub const ATOMIC_BOOL_INIT: AtomicBool = AtomicBool::new(false);
/// An atomic that holds 0.
#[deprecated(note = "use `AtomicIsize::new(0)`")]
pub const ATOMIC_ISIZE_INIT: AtomicIsize = AtomicIsize::new(0);
/// An atomic that holds 0.
#[deprecated(note = "use `AtomicUsize::new(0)`")]
pub const ATOMIC_USIZE_INIT: AtomicUsize = AtomicUsize::new(0);
