//! `panic!` as each edition means it. Before 2021 a lone argument is the payload, of any type.
//!
//! This is a module of `freestd-base`, whose preludes name the macro.

use core::any::Any;

pub use freestd_fmt::panic as panic_2021;

pub use crate::__panic_2015 as panic_2015;

/// Panics with a message. The compiler expands this to the macro of the caller's edition.
#[macro_export]
#[rustc_builtin_macro(std_panic)]
#[allow_internal_unstable(edition_panic)]
macro_rules! panic {
    ($($message:tt)*) => {};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __panic_2015 {
    ($payload:expr $(,)?) => { $crate::__freestd::panic_with($payload) };
    ($($format:tt)*) => { $crate::panic::panic_2021!($($format)*) };
}

/// In a constant, the compiler stops at this call and shows the text.
#[lang = "begin_panic"]
#[rustc_do_not_const_check]
#[cold]
#[track_caller]
pub const fn panic_with<M: Any + Send>(payload: M) -> ! {
    // Plain text needs no heap.
    match (&payload as &dyn Any).downcast_ref::<&'static str>() {
        Some(text) => core::panicking::panic(text),
        None => crate::panic::panic_any(payload),
    }
}
