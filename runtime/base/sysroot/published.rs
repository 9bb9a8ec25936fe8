//! `std` as published crates see it: the same items, with `core`'s and `alloc`'s own macros.
//!
//! Such crates often glob-import `alloc::format` or `core::fmt::Debug`, which would be ambiguous
//! beside freestd's faster namesakes in the prelude, and their users cannot edit them.
#![no_std]

extern crate alloc as alloc_crate;
extern crate std as full;

pub use core::{
    assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne, todo,
    unimplemented, unreachable, write, writeln,
};

pub use alloc_crate::{fmt, format};
pub use full::*;

/// What every module imports without asking.
pub mod prelude {
    macro_rules! editions {
        ($($edition:ident)*) => {$(
            /// The prelude of one edition.
            pub mod $edition {
                pub use core::prelude::$edition::*;

                pub use alloc_crate::format;
                pub use full::prelude::rust_2024::{
                    Box, String, ToOwned, ToString, Vec, dbg, eprint, eprintln, panic, print, println,
                    thread_local, vec,
                };
            }
        )*};
    }
    editions!(v1 rust_2015 rust_2018 rust_2021 rust_2024);
}
