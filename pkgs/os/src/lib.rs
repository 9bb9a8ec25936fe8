//! What `std` gets from an operating system, for a machine that has none.
//!
//! Each module has the API of the one in `std`. What a board cannot do fails with
//! [`Unsupported`](io::ErrorKind::Unsupported).
#![no_std]

extern crate alloc;

/// `Debug` that shows each type's name and nothing else.
macro_rules! opaque_debug {
    ($($name:ident $(<$lifetime:lifetime>)?),*) => {$(
        impl core::fmt::Debug for $name$(<$lifetime>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

#[macro_use]
mod absent;
pub mod env;
pub mod io;
pub mod net;
pub mod process;

/// Takes a lock whose value no panic can leave half changed.
fn lock<T>(mutex: &freestd_sync::Mutex<T>) -> freestd_sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(freestd_sync::PoisonError::into_inner)
}
