//! What the measured programs share. Each defines its work once for every peer, and the host
//! builds it with `--cfg peer="NAME"`.
#![no_std]

mod buffer;
mod input;
mod lock;
pub mod machine;
pub mod routine;

pub use buffer::Buffer;
pub use core::fmt::{Error, Result, Write};
pub use input::Input;

// The `freestd` crate links these two, so whatever they cost is part of the empty program.
use {freestd_atomic as _, freestd_hooks as _};

/// freestd: the sysroot's `std`, or else a plain dependency.
#[cfg(not(freestd_sysroot))]
extern crate freestd_base as std;
#[cfg(freestd_sysroot)]
extern crate std;

/// The parts of freestd that programs measure.
pub mod freestd {
    pub use crate::std::{__freestd::fatal, collections::HashMap, fmt::Debug, panic, write};
}

/// Makes a program that calls `$work`, a `fn(&mut Buffer, &Input) -> Result`, once for each input.
/// `$setup` runs first, and only its flash counts.
#[macro_export]
macro_rules! program {
    (@$run:ident $work:expr $(, $setup:expr)?) => {
        #[unsafe(no_mangle)]
        extern "C" fn reset() -> ! {
            $($setup();)?
            $crate::machine::$run($work)
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            $crate::machine::halt()
        }
    };
    ($work:expr $(, setup: $setup:expr)? $(,)?) => {
        #[global_allocator]
        static NO_HEAP: $crate::machine::NoHeap = $crate::machine::NoHeap;

        $crate::program!($work $(, setup: $setup)?, own_allocator);
    };
    ($work:expr $(, setup: $setup:expr)?, own_allocator $(,)?) => {
        $crate::program!(@run $work $(, $setup)?);
    };
}

/// Makes a program of the peer's expression: `peers!(|out, input| "core" => ..., "ufmt" => ...)`.
#[macro_export]
macro_rules! peers {
    (|$out:ident, $input:ident| $($($peer:literal)|+ => $work:expr),+ $(,)?) => {
        $(
            #[cfg(any($(peer = $peer),+))]
            $crate::program!(|$out: &mut $crate::Buffer, $input: &$crate::Input| {
                #[allow(unused_imports)]
                use $crate::Write as _;
                $work
            });
        )+
    };
}

/// The peer's `write!`, for the peers that share Rust's syntax.
#[macro_export]
macro_rules! peer_write {
    ($($arguments:tt)*) => {
        core::cfg_select! {
            peer = "freestd" => { $crate::freestd::write!($($arguments)*) }
            peer = "ufmt" => { ufmt::uwrite!($($arguments)*) }
            _ => { core::write!($($arguments)*) }
        }
    };
}

/// C's `snprintf` into a [`Buffer`].
#[macro_export]
macro_rules! snprintf {
    ($out:expr, $format:literal, $($argument:expr),*) => {{
        unsafe extern "C" {
            fn snprintf(buffer: *mut u8, size: usize, format: *const core::ffi::c_char, ...) -> i32;
        }
        // SAFETY: the format matches its arguments, and `snprintf` stays within `size` bytes.
        $out.fill(|free| unsafe { snprintf(free.as_mut_ptr(), free.len(), $format.as_ptr(), $($argument),*) } as usize)
    }};
}
