//! `freestd-base` as the toolchain's `std`: the parts that only the compiler's own library can say.
#![no_std]
#![feature(alloc_error_handler, lang_items, rustc_attrs)]
#![allow(internal_features)]

pub use freestd_base::*;

#[lang = "start"]
fn start<T: process::Termination + 'static>(
    main: fn() -> T,
    _argc: isize,
    _argv: *const *const u8,
    _sigpipe: u8,
) -> isize {
    __freestd::start(main)
}

#[alloc_error_handler]
fn out_of_memory(layout: alloc::Layout) -> ! {
    __freestd::fatal::out_of_memory(layout.size())
}

// An inherent method is found before `ToString`'s. A second trait would make calls ambiguous.
macro_rules! to_string {
    ($($number:ty)*) => {$(
        impl $number {
            /// The number as `{}` shows it.
            #[rustc_allow_incoherent_impl]
            #[inline]
            pub fn to_string(&self) -> string::String {
                __freestd::fmt::to_string(self)
            }
        }
    )*};
}
to_string!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);
