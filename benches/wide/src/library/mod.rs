//! The same names from each library.

#[cfg(feature = "crates")]
mod crates;
#[cfg(feature = "kit")]
#[macro_use]
mod kit;

#[cfg(feature = "crates")]
pub use crates::*;
#[cfg(feature = "freestd")]
pub use freestd::rand::{FastRng, secure_bytes};
#[cfg(feature = "kit")]
pub use kit::*;
#[cfg(not(feature = "kit"))]
pub use with_std::*;

#[cfg(not(feature = "kit"))]
mod with_std {
    use std::io::{BufRead, BufReader};
    #[cfg(not(target_arch = "wasm32"))]
    pub use std::time::Instant;
    pub use std::{
        collections::HashMap,
        sync::{
            Arc,
            atomic::{AtomicU32, AtomicU64},
        },
    };

    pub fn start() {}

    pub fn each_line(source: &[u8], each: impl FnMut(String)) {
        BufReader::with_capacity(256, source).lines().map_while(Result::ok).for_each(each);
    }
}

#[cfg(all(feature = "freestd", not(target_arch = "wasm32")))]
freestd::hooks::program! {
    write: |_, bytes| {
        crate::machine::console(bytes);
        bytes.len()
    },
    time_mono: || crate::machine::micros() * 1000,
    entropy: |buf| buf.iter_mut().zip(1..).map(|(byte, value)| *byte = value).count(),
    heap: |_| crate::machine::take_heap(),
    exit: |_| crate::machine::halt(),
}
