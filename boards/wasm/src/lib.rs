//! freestd's board for bare wasm32.
//!
//! The module imports its hooks from the import module `freestd`: `write`, `read`, `raw_keys`,
//! `time_mono`, `time_wall`, `sleep`, `entropy`, `args`, `exit`, `disk_open`, `disk_read` and
//! `disk_write`, each with the C signature of that hook. It exports `memory` and these:
//!
//! | export | the host calls it |
//! |---|---|
//! | `freestd_start()` | once, to run the program; it ends by calling `exit` |
//! | `freestd_stack_pointer() -> i32` | after a trap: 0 or less means a stack overflow |
//!
//! A program that spawns threads also has the imports in `threads.rs`.
#![no_std]
#![cfg(all(target_arch = "wasm32", target_os = "none"))]

mod disk;
mod threads;

use core::{
    arch::wasm32,
    mem::MaybeUninit,
    ptr, slice,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

const PAGE: usize = 1 << 16;

mod host {
    #[link(wasm_import_module = "freestd")]
    unsafe extern "C" {
        pub(crate) fn write(stream: u32, bytes: *const u8, len: usize) -> usize;
        pub(crate) fn read(buf: *mut u8, len: usize) -> isize;
        pub(crate) safe fn raw_keys(raw: bool) -> bool;
        pub(crate) safe fn time_mono() -> u64;
        pub(crate) safe fn time_wall() -> i64;
        pub(crate) safe fn sleep(ns: u64);
        pub(crate) fn entropy(buf: *mut u8, len: usize) -> usize;
        pub(crate) fn args(buf: *mut u8, len: usize) -> usize;
        pub(crate) safe fn exit(status: i32) -> !;
    }
}

freestd_hooks::board! {
    // SAFETY: the host reads only the slice that it is given.
    write: |stream, bytes| unsafe { host::write(stream as u32, bytes.as_ptr(), bytes.len()) },
    // SAFETY: the host writes only the slice that it is given.
    read: |buf| unsafe { host::read(buf.as_mut_ptr(), buf.len()) }.try_into().ok(),
    raw_keys: |raw| host::raw_keys(raw),
    time_mono: || host::time_mono(),
    time_wall: || Some(host::time_wall()),
    sleep: |ns| host::sleep(ns),
    // SAFETY: the host writes only the slice that it is given.
    entropy: |buf| unsafe { host::entropy(buf.as_mut_ptr(), buf.len()) },
    // SAFETY: the host writes only the slice that it is given.
    args: |buf| unsafe { host::args(buf.as_mut_ptr(), buf.len()) },
    exit: |status| host::exit(status),
    heap: grow,
    idle: |ns| host::sleep(ns),
    threads: || Some(&threads::PORT),
}

fn grow(wanted: usize) -> Option<&'static mut [MaybeUninit<u8>]> {
    let pages = wanted.div_ceil(PAGE).max(1);
    let len = pages.checked_mul(PAGE).filter(|&len| len <= isize::MAX as usize)?;
    let first = wasm32::memory_grow(0, pages);
    // SAFETY: the pages are new, so nothing else uses them, and memory never shrinks.
    (first != usize::MAX).then(|| unsafe {
        slice::from_raw_parts_mut(ptr::with_exposed_provenance_mut(first * PAGE), len)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn freestd_start() {
    // SAFETY: the host calls this once, and instantiation has initialised memory.
    unsafe { freestd_hooks::run_main() }
}

/// The stack comes first in memory, so an overflow takes it below address 0 and traps before any
/// static is touched. This function touches no memory, and so still works then.
#[unsafe(no_mangle)]
extern "C" fn freestd_stack_pointer() -> isize {
    // A leaf function may use this much below the stack pointer without moving it.
    const RED_ZONE: isize = 128;
    let local = MaybeUninit::<u8>::uninit();
    (&raw const local as isize).wrapping_sub(RED_ZONE)
}

#[cfg(feature = "critical-section")]
mod section {
    struct OneThread;
    critical_section::set_impl!(OneThread);

    // SAFETY: the module has no interrupts, and never switches threads in a critical section.
    unsafe impl critical_section::Impl for OneThread {
        unsafe fn acquire() -> critical_section::RawRestoreState {
            crate::threads::count_sections(1);
            Default::default()
        }

        unsafe fn release(_: critical_section::RawRestoreState) {
            crate::threads::count_sections(-1);
        }
    }
}

/// A wasm module has no peripherals to hand out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Peripherals;

/// Returns the peripherals the first time, and `None` after that.
pub fn take() -> Option<Peripherals> {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    (!TAKEN.swap(true, Relaxed)).then_some(Peripherals)
}
