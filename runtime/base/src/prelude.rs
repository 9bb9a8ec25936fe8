//! What every module imports without asking.

/// The names that all editions share.
///
/// A `no_std` crate may import all of this beside `core`'s prelude, where two different macros of
/// one name would be ambiguous. So freestd's versions of `core`'s macros are only in the editions.
pub mod v1 {
    pub use core::prelude::v1::*;

    pub use alloc_crate::{
        borrow::ToOwned,
        boxed::Box,
        string::{String, ToString},
        vec::Vec,
    };

    pub use self::macros_only::vec;
    pub use crate::{eprint, eprintln, format, print, println};

    mod macros_only {
        // Shadows the module that shares the macro's name.
        #[allow(hidden_glob_reexports)]
        mod vec {}
        pub use alloc_crate::*;
    }
}

macro_rules! editions {
    ($($edition:ident)*) => {$(
        /// The prelude of one edition.
        pub mod $edition {
            pub use core::prelude::$edition::*;

            pub use super::v1::{
                Box, String, ToOwned, ToString, Vec, eprint, eprintln, format, print, println, vec,
            };
        }
    )*};
}
editions!(rust_2015 rust_2018 rust_2021 rust_2024);
