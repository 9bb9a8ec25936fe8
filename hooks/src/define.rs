//! The macros that turn safe Rust functions into hooks.

/// Supplies a board's hooks: any subset, in any order, each a function or a closure.
///
/// | name | signature |
/// |---|---|
/// | [`write`](crate::write()) | `fn(Stream, &[u8]) -> usize` |
/// | [`time_mono`](crate::time_mono) | `fn() -> u64` |
/// | [`time_wall`](crate::time_wall) | `fn() -> Option<i64>` |
/// | [`sleep`](crate::sleep) | `fn(u64)` |
/// | [`entropy`](crate::entropy) | `fn(&mut [u8]) -> usize` |
/// | [`read`](crate::read) | `fn(&mut [u8]) -> Option<usize>` |
/// | [`flush`](crate::flush) | `fn()` |
/// | [`exit`](crate::exit) | `fn(i32) -> !` |
/// | [`heap`](crate::heap) | `fn(usize) -> Option<&'static mut [MaybeUninit<u8>]>` |
/// | [`in_interrupt`](crate::in_interrupt) | `fn() -> bool` |
/// | [`core_id`](crate::core_id) | `fn() -> u32` |
/// | [`core_count`](crate::core_count) | `fn() -> u32` |
/// | [`idle`](crate::idle) | `fn(u64)` |
/// | [`wake`](crate::wake) | `fn()` |
/// | [`threads`](crate::threads) | `fn() -> Option<&'static port::Port>` |
/// | [`is_terminal`](crate::is_terminal) | `fn() -> bool` |
/// | [`raw_keys`](crate::raw_keys) | `fn(bool) -> bool` |
/// | [`args`](crate::args) | `fn(&mut [u8]) -> usize` |
/// | [`disk_open`](crate::disk_open) | `fn() -> Result<u32, DiskError>` |
/// | [`disk_read`](crate::disk_read) | `fn(u32, &mut [u8]) -> Result<(), DiskError>` |
/// | [`disk_write`](crate::disk_write) | `fn(u32, &[u8]) -> Result<(), DiskError>` |
///
/// A misspelt name is an error:
///
/// ```compile_fail
/// freestd_hooks::board! { time_monotonic: || 0 }
/// ```
#[macro_export]
macro_rules! board {
    ($($hooks:tt)*) => { $crate::__define! { "freestd_board_"; $($hooks)* } };
}

/// Supplies a program's own hooks, which beat the board's. It takes what [`board!`] takes.
#[macro_export]
macro_rules! program {
    ($($hooks:tt)*) => { $crate::__define! { "freestd_"; $($hooks)* } };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __define {
    ($prefix:literal; $($name:ident: $hook:expr),* $(,)?) => {
        $($crate::__define! { @ $name, concat!($prefix, stringify!($name)), $hook })*
    };
    (@ write, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn($crate::Stream, &[u8]) -> usize = $hook,
            (stream: u32, bytes: *const u8, len: usize) -> usize {
                let stream = if stream == 2 { $crate::Stream::Err } else { $crate::Stream::Out };
                // SAFETY: the caller passes `len` readable bytes.
                hook(stream, unsafe { ::core::slice::from_raw_parts(bytes, len) })
            }
        }
    };
    (@ time_mono, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn() -> u64 = $hook, () -> u64 { hook() } }
    };
    (@ time_wall, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn() -> ::core::option::Option<i64> = $hook,
            () -> i64 { hook().unwrap_or($crate::NO_DATE) }
        }
    };
    (@ sleep, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn(u64) = $hook, (ns: u64) { hook(ns) } }
    };
    (@ entropy, $($rest:tt)*) => { $crate::__define! { @fill $($rest)* } };
    (@ args, $($rest:tt)*) => { $crate::__define! { @fill $($rest)* } };
    (@ read, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn(&mut [u8]) -> ::core::option::Option<usize> = $hook,
            (buf: *mut u8, len: usize) -> isize {
                // SAFETY: the caller passes `len` initialised, writable bytes.
                let buf = unsafe { ::core::slice::from_raw_parts_mut(buf, len) };
                hook(buf).map_or(-1, usize::cast_signed)
            }
        }
    };
    (@ flush, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn() = $hook, () { hook() } }
    };
    (@ exit, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn(i32) -> ! = $hook,
            (status: i32) -> ! { hook(status) }
        }
    };
    (@ heap, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn(usize) -> ::core::option::Option<&'static mut [::core::mem::MaybeUninit<u8>]> = $hook,
            (len: &mut usize) -> *mut u8 {
                hook(*len).map_or(::core::ptr::null_mut(), |region| {
                    *len = region.len();
                    region.as_mut_ptr().cast()
                })
            }
        }
    };
    (@ in_interrupt, $($rest:tt)*) => { $crate::__define! { @ask $($rest)* } };
    (@ is_terminal, $($rest:tt)*) => { $crate::__define! { @ask $($rest)* } };
    (@ raw_keys, $symbol:expr, $hook:expr) => {
        $crate::__define! {
            @export $symbol, hook: fn(bool) -> bool = $hook, (raw: bool) -> bool { hook(raw) }
        }
    };
    (@ core_id, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn() -> u32 = $hook, () -> u32 { hook() } }
    };
    (@ core_count, $($rest:tt)*) => { $crate::__define! { @ core_id, $($rest)* } };
    (@ idle, $($rest:tt)*) => { $crate::__define! { @ sleep, $($rest)* } };
    (@ wake, $($rest:tt)*) => { $crate::__define! { @ flush, $($rest)* } };
    (@ threads, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn() -> ::core::option::Option<&'static $crate::port::Port> = $hook,
            () -> *const () { hook().map_or(::core::ptr::null(), |port| (&raw const *port).cast()) }
        }
    };
    (@ disk_open, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn() -> ::core::result::Result<u32, $crate::DiskError> = $hook,
            (sectors: &mut u32) -> u32 { $crate::DiskError::status(hook().map(|count| *sectors = count)) }
        }
    };
    (@ disk_read, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn(u32, &mut [u8]) -> ::core::result::Result<(), $crate::DiskError> = $hook,
            (sector: u32, buf: *mut u8, count: usize) -> u32 {
                // SAFETY: the caller passes `count` initialised, writable sectors.
                let buf = unsafe { ::core::slice::from_raw_parts_mut(buf, count * $crate::SECTOR_SIZE) };
                $crate::DiskError::status(hook(sector, buf))
            }
        }
    };
    (@ disk_write, $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol,
            hook: fn(u32, &[u8]) -> ::core::result::Result<(), $crate::DiskError> = $hook,
            (sector: u32, bytes: *const u8, count: usize) -> u32 {
                // SAFETY: the caller passes `count` readable sectors.
                let bytes = unsafe { ::core::slice::from_raw_parts(bytes, count * $crate::SECTOR_SIZE) };
                $crate::DiskError::status(hook(sector, bytes))
            }
        }
    };
    (@ask $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn() -> bool = $hook, () -> bool { hook() } }
    };
    (@fill $symbol:expr, $hook:expr) => {
        $crate::__define! { @export $symbol, hook: fn(&mut [u8]) -> usize = $hook,
            (buf: *mut u8, len: usize) -> usize {
                // SAFETY: the caller passes `len` initialised, writable bytes.
                hook(unsafe { ::core::slice::from_raw_parts_mut(buf, len) })
            }
        }
    };
    (@export $symbol:expr, $var:ident: $ty:ty = $hook:expr, ($($args:tt)*) $(-> $ret:ty)? { $($body:tt)* }) => {
        const _: () = {
            #[unsafe(export_name = $symbol)]
            // A section of its own keeps equal hooks from being merged, so that an image's symbols
            // say which ones it can reach.
            #[cfg_attr(
                all(target_os = "none", not(target_arch = "wasm32")),
                unsafe(link_section = concat!(".text.", $symbol))
            )]
            unsafe extern "C" fn __freestd_hook($($args)*) $(-> $ret)? {
                let $var: $ty = $hook;
                $($body)*
            }
        };
    };
    (@ $name:ident, $($rest:tt)*) => {
        ::core::compile_error!(concat!(
            "there is no hook named `", stringify!($name), "`; the hooks are write, time_mono, ",
            "time_wall, sleep, entropy, read, flush, exit, heap, in_interrupt, core_id, ",
            "core_count, idle, wake, threads, disk_open, disk_read, disk_write, ",
            "is_terminal, raw_keys and args"
        ));
    };
}
