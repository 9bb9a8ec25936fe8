//! `freestd-base` as the toolchain's `std`: the parts that only the compiler's own library can say.
#![no_std]
#![feature(alloc_error_handler, lang_items)]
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
