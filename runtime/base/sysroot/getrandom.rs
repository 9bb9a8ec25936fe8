//! The custom back ends of the `getrandom` crate, which the `freestd` command selects.
//!
//! They are weak, so that a program's own win.

use core::{num::NonZero, slice};

unsafe extern "Rust" {
    /// The facade's secure generator; `false` if the board has no entropy.
    safe fn __freestd_secure_bytes(buf: &mut [u8]) -> bool;
}

/// # Safety
/// `buf` must have room for `len` bytes, which need not be initialised.
unsafe fn fill(buf: *mut u8, len: usize) -> bool {
    // SAFETY: the contract above.
    __freestd_secure_bytes(unsafe {
        buf.write_bytes(0, len);
        slice::from_raw_parts_mut(buf, len)
    })
}

/// For getrandom 0.2.
#[unsafe(no_mangle)]
#[linkage = "weak"]
unsafe fn __getrandom_custom(buf: *mut u8, len: usize) -> u32 {
    const UNSUPPORTED: u32 = 1 << 31;
    // SAFETY: getrandom passes the parts of a slice.
    if unsafe { fill(buf, len) } { 0 } else { UNSUPPORTED }
}

/// For getrandom 0.3 and 0.4, whose `Error` wraps a `NonZero<i32>`.
#[unsafe(no_mangle)]
#[linkage = "weak"]
unsafe fn __getrandom_v03_custom(buf: *mut u8, len: usize) -> Result<(), NonZero<i32>> {
    const UNSUPPORTED: NonZero<i32> = NonZero::new(1 << 16).unwrap();
    // SAFETY: getrandom passes the parts of a slice.
    if unsafe { fill(buf, len) } { Ok(()) } else { Err(UNSUPPORTED) }
}
