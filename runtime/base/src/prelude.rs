//! What every module imports without asking.

/// The names that all editions share.
///
/// A `no_std` crate may import all of this beside `core`'s prelude, where two different macros of
/// one name would be ambiguous. So freestd's versions of `core`'s macros are only in the editions.
pub mod v1 {
    pub use core::prelude::v1::*;
    // Private, which keeps them out of a glob import that would clash with an edition's prelude.
    #[allow(hidden_glob_reexports, unused_imports)]
    use core::prelude::v1::{
        Debug, assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne, panic,
        todo, unimplemented, unreachable, write, writeln,
    };

    pub use alloc_crate::{
        borrow::ToOwned,
        boxed::Box,
        string::{String, ToString},
        vec::Vec,
    };

    pub use super::macros_only::vec;
    #[cfg(target_os = "none")]
    pub use crate::thread_local;
    pub use crate::{dbg, eprint, eprintln, format, print, println};
}

/// Private modules here shadow the public ones that share a macro's name.
#[allow(hidden_glob_reexports)]
mod macros_only {
    mod panic {}
    mod vec {}
    pub use crate::*;
}

macro_rules! editions {
    ($($edition:ident: $($more:ident)*, panic if $has_panic:meta;)*) => {$(
        /// The prelude of one edition.
        pub mod $edition {
            pub use core::prelude::$edition::*;

            pub use freestd_fmt::{
                Debug, assert_eq, assert_ne, debug_assert_eq, debug_assert_ne, todo, unimplemented,
                write, writeln, $($more),*
            };

            #[cfg($has_panic)]
            pub use super::macros_only::panic;

            // The sysroot has these methods as inherent ones.
            #[cfg(not(freestd_in_sysroot))]
            pub use freestd_math::Float as _;

            pub use super::v1::{
                Box, String, ToOwned, ToString, Vec, dbg, eprint, eprintln, format, print, println,
                vec,
            };
            #[cfg(target_os = "none")]
            pub use super::v1::thread_local;
        }
    )*};
}
// Before 2021 a lone panic message is not a format string, so those editions keep `core`'s macros.
// The sysroot's `panic!` knows its caller's edition.
editions! {
    rust_2015: , panic if freestd_in_sysroot;
    rust_2018: , panic if freestd_in_sysroot;
    rust_2021: assert debug_assert unreachable, panic if all();
    rust_2024: assert debug_assert unreachable, panic if all();
}
