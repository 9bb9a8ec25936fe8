//! The hook `heap`.

use core::{
    cell::{Cell, UnsafeCell},
    mem::MaybeUninit,
};

use critical_section::Mutex;

/// `N` bytes of RAM for the heap. As a static it takes no flash, and the linker checks that it fits.
///
/// ```
/// static RAM: freestd_hooks::adapters::Region<4096> = freestd_hooks::adapters::Region::new();
///
/// freestd_hooks::board! { heap: |_| RAM.take() }
///
/// assert_eq!(freestd_hooks::heap(16).unwrap().len(), 4096);
/// assert_eq!(freestd_hooks::heap(16), None);
/// ```
pub struct Region<const N: usize> {
    bytes: UnsafeCell<[MaybeUninit<u8>; N]>,
    taken: Mutex<Cell<bool>>,
}

// SAFETY: only the one caller that sets `taken` reaches the bytes.
unsafe impl<const N: usize> Sync for Region<N> {}

impl<const N: usize> Region<N> {
    /// A region that nobody has taken.
    pub const fn new() -> Self {
        Self {
            bytes: UnsafeCell::new([MaybeUninit::uninit(); N]),
            taken: Mutex::new(Cell::new(false)),
        }
    }

    /// The hook `heap`: all of the region the first time, and then `None`.
    #[expect(clippy::mut_from_ref, reason = "it gives the reference only once")]
    pub fn take(&'static self) -> Option<&'static mut [MaybeUninit<u8>]> {
        if critical_section::with(|cs| self.taken.borrow(cs).replace(true)) {
            return None;
        }
        // SAFETY: this is the call that set `taken`, which is never cleared.
        Some(unsafe { &mut *self.bytes.get() })
    }
}

impl<const N: usize> Default for Region<N> {
    fn default() -> Self {
        Self::new()
    }
}
