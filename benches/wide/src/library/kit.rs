//! `core`, `alloc` and the usual `no_std` crates.

pub use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{
    alloc::{GlobalAlloc, Layout},
    cell::UnsafeCell,
    fmt,
    ops::Add,
    ptr::{self, NonNull},
    time::Duration,
};

use embedded_io::Read;
pub use hashbrown::HashMap;
pub use portable_atomic::{AtomicU32, AtomicU64};
pub use portable_atomic_util::Arc;
use talc::{DefaultBinning, base::Talc, source::Manual};

use crate::machine;

/// Keeps a line whole by masking interrupts for all of it.
macro_rules! println {
    ($($format:tt)*) => {
        critical_section::with(|_| {
            use core::fmt::Write;
            _ = writeln!($crate::library::Console, $($format)*);
        })
    };
}

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        machine::console(text.as_bytes());
        Ok(())
    }
}

/// The timer's own microseconds, as a HAL gives them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Instant(u64);

impl Instant {
    pub fn now() -> Self {
        Self(machine::micros())
    }

    pub fn elapsed(self) -> Duration {
        Duration::from_micros(machine::micros() - self.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0 + span.as_micros() as u64)
    }
}

pub fn each_line(mut source: &[u8], mut each: impl FnMut(String)) {
    let (mut buffer, mut line) = ([0; 256], Vec::new());
    let mut end_line = |line: &mut Vec<u8>| {
        line.pop_if(|last| *last == b'\n');
        line.pop_if(|last| *last == b'\r');
        String::from_utf8(core::mem::take(line)).map(&mut each).is_ok()
    };
    while let Ok(count @ 1..) = source.read(&mut buffer) {
        for piece in buffer[..count].split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") && !end_line(&mut line) {
                return;
            }
        }
    }
    if !line.is_empty() {
        end_line(&mut line);
    }
}

struct Heap(UnsafeCell<Talc<Manual, DefaultBinning>>);

// SAFETY: the heap is reached only in a critical section.
unsafe impl Sync for Heap {}

impl Heap {
    #[inline(always)]
    fn with<R>(&self, work: impl FnOnce(&mut Talc<Manual, DefaultBinning>) -> R) -> R {
        // SAFETY: the critical section keeps everyone else out, and no `work` nests.
        critical_section::with(|_| work(unsafe { &mut *self.0.get() }))
    }
}

// SAFETY: each call goes to talc with its caller's guarantees.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the contract is our caller's.
        self.with(|heap| unsafe { heap.allocate(layout) }).map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is our caller's.
        self.with(|heap| unsafe { heap.deallocate(block, layout) });
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the contract is our caller's, and a new block overlaps no live one.
        unsafe {
            if self.with(|heap| heap.try_realloc_in_place(block, layout, size)) {
                return block;
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[global_allocator]
static HEAP: Heap = Heap(UnsafeCell::new(Talc::new(Manual)));

pub fn start() {
    let ram = machine::take_heap().unwrap_or_default();
    // SAFETY: the RAM is given away for ever.
    HEAP.with(|heap| unsafe { heap.claim(ram.as_mut_ptr().cast(), ram.len()) });
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    machine::halt()
}
