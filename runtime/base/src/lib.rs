//! The module tree of `std`, over `core`, `alloc` and freestd's crates.
//!
//! The `freestd` command compiles this crate into a sysroot as `std`, and the `freestd` crate
//! re-exports it. No other crate's trait appears in its API, since the copy in a sysroot would not
//! match the program's.
#![no_std]
#![cfg_attr(
    freestd_in_sysroot,
    feature(allow_internal_unstable, lang_items, panic_internals, rustc_attrs),
    allow(internal_features)
)]

extern crate alloc as alloc_crate;

pub mod alloc;
pub mod ascii;
pub mod backtrace;
mod fatal;
mod macros;
pub mod panic;
#[cfg(freestd_in_sysroot)]
#[path = "../sysroot/panic_editions.rs"]
mod panic_editions;
pub mod prelude;
pub mod process;

#[allow(deprecated, deprecated_in_future, clippy::legacy_numeric_constants)]
pub use core::{
    any, arch, array, cell, cfg, cfg_select, char, clone, cmp, column, compile_error, concat,
    convert, default, env, error, f32, f64, file, format_args, future, hint, i8, i16, i32, i64,
    i128, include, include_bytes, include_str, isize, iter, line, marker, matches, mem,
    module_path, num, ops, option, option_env, pin, primitive, ptr, range, result, stringify,
    r#try, u8, u16, u32, u64, u128, usize,
};
pub use freestd_fmt::{
    assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne, format, todo,
    unimplemented, unreachable, write, writeln,
};

pub use alloc_crate::{borrow, boxed, rc, slice, str, string, vec};
#[cfg(not(freestd_in_sysroot))]
pub use freestd_fmt::panic;
pub use freestd_fs::{fs, path};
pub use freestd_os::{env, io, net};
#[cfg(target_os = "none")]
pub use freestd_thread::thread_local;
pub use freestd_time::clock;

/// Maps, sets and sequences.
pub mod collections {
    pub use alloc_crate::collections::*;
    pub use freestd_collections::{
        hash_map::{self, HashMap},
        hash_set::{self, HashSet},
    };
}

/// Hashing.
pub mod hash {
    pub use core::hash::*;

    pub use freestd_collections::hash_map::{DefaultHasher, RandomState};
}

/// Formatting and printing strings.
pub mod fmt {
    pub use alloc_crate::fmt::*;
    pub use freestd_fmt::Debug;
}

/// Types for calling C, and strings that need not be UTF-8.
pub mod ffi {
    pub use core::ffi::*;

    pub use alloc_crate::ffi::{CString, FromVecWithNulError, IntoStringError, NulError};
    pub use freestd_fs::os_str::{self, OsStr, OsString};

    /// Strings that end with a NUL.
    pub mod c_str {
        pub use super::{
            CStr, CString, FromBytesUntilNulError, FromBytesWithNulError, FromVecWithNulError,
            IntoStringError, NulError,
        };
    }
}

/// What is particular to a platform.
pub mod os {
    /// C's types, under their older path.
    pub mod raw {
        pub use core::ffi::{
            c_char, c_double, c_float, c_int, c_long, c_longlong, c_schar, c_short, c_uchar,
            c_uint, c_ulong, c_ulonglong, c_ushort, c_void,
        };
    }
}

/// Types for asynchronous tasks.
pub mod task {
    pub use core::task::*;

    #[cfg(target_has_atomic = "ptr")]
    pub use alloc_crate::task::Wake;
}

/// Locks, channels, atomics, shared ownership and one-time initialisation.
pub mod sync {
    pub use core::sync::atomic;

    #[cfg(target_has_atomic = "ptr")]
    pub use alloc_crate::sync::{Arc, Weak};
    pub use freestd_sync::*;
}

/// Spans and points of time.
pub mod time {
    pub use freestd_time::{
        Duration, Instant, SystemTime, SystemTimeError, TryFromFloatSecsError, UNIX_EPOCH,
    };
}

/// Threads.
#[cfg(target_os = "none")]
pub mod thread {
    pub use freestd_thread::*;

    pub use crate::fatal::panicking;
}

/// The console as bytes.
pub mod console {
    pub use freestd_console::{dropped, flush, read, set_raw_keys, try_read, write, write_err};
}

/// The disk behind `fs`.
pub mod disk {
    pub use freestd_fs::disk::*;
}

/// What freestd's macros, shims and facade use. It changes without notice.
#[doc(hidden)]
pub mod __freestd {
    pub use freestd_console as console;
    pub use freestd_fmt as fmt;
    pub use freestd_hooks as hooks;
    pub use freestd_math as math;
    pub use freestd_sched as sched;
    pub use freestd_time as time;

    #[cfg(freestd_in_sysroot)]
    pub use crate::panic_editions::panic_with;
    pub use crate::process::start::start;

    pub mod fatal {
        pub use crate::fatal::*;
    }
}
