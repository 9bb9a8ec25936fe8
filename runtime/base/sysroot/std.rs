//! `freestd-base` as the toolchain's `std`: the parts that only the compiler's own library can say.
#![no_std]
#![feature(alloc_error_handler, allocator_internals, lang_items, rustc_attrs)]
#![feature(core_float_math, linkage)]
#![default_lib_allocator]
#![allow(internal_features)]

mod float;
mod getrandom;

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

/// What rustc calls when the program names no `#[global_allocator]`.
mod default_allocator {
    use crate::alloc::{GlobalAlloc, Layout, System};

    #[rustc_std_internal_symbol]
    unsafe extern "C" fn __rdl_alloc(size: usize, align: usize) -> *mut u8 {
        // SAFETY: rustc passes on the arguments of a `GlobalAlloc` call.
        unsafe { System.alloc(Layout::from_size_align_unchecked(size, align)) }
    }

    #[rustc_std_internal_symbol]
    unsafe extern "C" fn __rdl_alloc_zeroed(size: usize, align: usize) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(Layout::from_size_align_unchecked(size, align)) }
    }

    #[rustc_std_internal_symbol]
    unsafe extern "C" fn __rdl_realloc(
        at: *mut u8,
        size: usize,
        align: usize,
        new: usize,
    ) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.realloc(at, Layout::from_size_align_unchecked(size, align), new) }
    }

    #[rustc_std_internal_symbol]
    unsafe extern "C" fn __rdl_dealloc(at: *mut u8, size: usize, align: usize) {
        // SAFETY: as above.
        unsafe { System.dealloc(at, Layout::from_size_align_unchecked(size, align)) }
    }
}
