//! The critical section of a single-core Cortex-M.

use core::arch::asm;

struct Primask;
critical_section::set_impl!(Primask);

// SAFETY: the machine has one core, and PRIMASK keeps its handlers out.
unsafe impl critical_section::Impl for Primask {
    unsafe fn acquire() -> u32 {
        let state;
        // SAFETY: this only masks interrupts.
        unsafe {
            asm!("mrs {}, PRIMASK", "cpsid i", out(reg) state, options(nostack, preserves_flags))
        };
        state
    }

    unsafe fn release(state: u32) {
        // SAFETY: this restores what `acquire` found.
        unsafe { asm!("msr PRIMASK, {}", in(reg) state, options(nostack, preserves_flags)) };
    }
}
