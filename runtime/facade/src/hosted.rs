//! On a hosted target: real std, so that types match other crates', with freestd's macros.
//!
//! The panic macros stay std's, so that a payload has the type that std gives it.

#[doc(hidden)]
pub use crate::base::__freestd;
pub use crate::base::{dbg, eprint, eprintln, format, print, println, write, writeln};
pub use crate::real::*;

/// What every module imports without asking.
pub mod prelude {
    /// The names that all editions share.
    pub mod v1 {
        pub use crate::base::{dbg, eprint, eprintln, format, print, println};
        pub use crate::real::prelude::v1::*;
        // Private, since a glob import must agree with `core`'s prelude and with an edition's.
        #[allow(hidden_glob_reexports, unused_imports)]
        use crate::real::{write, writeln};
    }

    macro_rules! editions {
        ($($edition:ident)*) => {$(
            /// The prelude of one edition.
            pub mod $edition {
                pub use crate::base::{dbg, eprint, eprintln, format, print, println, write, writeln};
                pub use crate::real::prelude::$edition::*;
            }
        )*};
    }
    editions!(rust_2015 rust_2018 rust_2021 rust_2024);
}
