//! What the linker script says of memory.

use core::{cell::Cell, mem::MaybeUninit, ops::Range, slice};

use critical_section::Mutex;

unsafe extern "C" {
    static __freestd_ram_start: u8;
    static __freestd_ram_end: u8;
    static mut __freestd_heap_start: MaybeUninit<u8>;
}

/// A push that faults leaves the stack pointer as it was, at most this far above the limit.
const LARGEST_PUSH: usize = 128;

pub(crate) fn ram() -> Range<usize> {
    (&raw const __freestd_ram_start).addr()..(&raw const __freestd_ram_end).addr()
}

/// Whether a fault with this stack pointer is the stack's overflow. The stack starts RAM.
pub(crate) fn has_overflowed(stack_pointer: usize) -> bool {
    !(ram().start + LARGEST_PUSH..=ram().end).contains(&stack_pointer)
}

/// The hook `heap`: all RAM after the statics, once.
pub fn take_heap(_wanted: usize) -> Option<&'static mut [MaybeUninit<u8>]> {
    static TAKEN: Mutex<Cell<bool>> = Mutex::new(Cell::new(false));
    if critical_section::with(|cs| TAKEN.borrow(cs).replace(true)) {
        return None;
    }
    let start = &raw mut __freestd_heap_start;
    // SAFETY: the linker puts nothing between there and the end of RAM, and this runs once.
    Some(unsafe { slice::from_raw_parts_mut(start, ram().end.saturating_sub(start.addr())) })
}

/// Sets the size of the stack in bytes, a multiple of 16. The default is a quarter of RAM, up to
/// 8 MiB, and the heap has the rest. Use it once, outside any function.
#[macro_export]
macro_rules! stack_size {
    ($bytes:expr) => {
        ::core::arch::global_asm!(
            ".global __freestd_stack_size",
            ".set __freestd_stack_size, {}",
            const $bytes
        );
    };
}
