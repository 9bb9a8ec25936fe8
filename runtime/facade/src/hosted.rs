//! On a hosted target: real std, so that types match other crates', with freestd's macros.

#[doc(hidden)]
pub use crate::base::__freestd;
pub use crate::base::{dbg, eprint, eprintln, print, println};
pub use crate::real::*;

/// What every module imports without asking.
pub mod prelude {
    pub use crate::real::prelude::v1;

    macro_rules! editions {
        ($($edition:ident)*) => {$(
            /// The prelude of one edition.
            pub mod $edition {
                pub use crate::base::{dbg, eprint, eprintln, print, println};
                pub use crate::real::prelude::$edition::*;
            }
        )*};
    }
    editions!(rust_2015 rust_2018 rust_2021 rust_2024);
}
