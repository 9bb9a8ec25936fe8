//! AArch64, entered at EL1 on one core with the MMU off.

mod mmu;

use core::arch::{asm, global_asm};

use freestd_hooks::{Fault, port::thread_has_overflowed, report};
pub use mmu::guard_stack;

use crate::memory;

global_asm!(
    include_str!("vectors.s"),
    simd = const cfg!(target_feature = "neon") as u8,
    failed = const freestd_semihost::FAILED.cast_signed(),
    start = sym crate::start,
    dispatch = sym crate::dispatch,
    diagnose = sym diagnose,
);

pub(crate) unsafe fn prepare() {
    // SAFETY: nothing has used an atomic or the caches yet. Reset chose SP_EL0, whose vector fails
    // the probe's call and skips it; the stack pointer keeps its value as it changes registers.
    unsafe {
        mmu::enable();
        freestd_semihost::probe();
        asm!("mov {0}, sp", "msr spsel, #1", "mov sp, {0}", out(reg) _, options(nostack));
    }
}

/// Returns whether interrupts were masked already.
#[inline]
pub(crate) fn mask_interrupts() -> bool {
    let masks: usize;
    // SAFETY: masking breaks no promise. Without `nomem` it is a compiler barrier.
    unsafe { asm!("mrs {}, daif", "msr daifset, #2", out(reg) masks, options(nostack)) };
    masks & 1 << 7 != 0
}

/// # Safety
///
/// No critical section may be open.
#[inline]
pub(crate) unsafe fn unmask_interrupts() {
    // SAFETY: the caller's promise.
    unsafe { asm!("msr daifclr, #2", options(nostack)) };
}

/// Idles until an interrupt is pending, masked or not.
#[inline]
pub fn wait_for_interrupt() {
    // SAFETY: both instructions only wait.
    unsafe { asm!("dsb sy", "wfi", options(nostack, preserves_flags)) };
}

#[cfg(feature = "critical-section")]
mod single_core {
    struct Mask;
    critical_section::set_impl!(Mask);

    // SAFETY: there is one core, and FIQs stay masked, so masking IRQs excludes all other code.
    unsafe impl critical_section::Impl for Mask {
        unsafe fn acquire() -> bool {
            super::mask_interrupts()
        }

        unsafe fn release(was_masked: bool) {
            if !was_masked {
                // SAFETY: this closes the outermost section.
                unsafe { super::unmask_interrupts() };
            }
        }
    }
}

extern "C" fn diagnose(stack_pointer: usize, syndrome: usize, pc: usize, address: usize) -> ! {
    const ADDRESS_NOT_VALID: usize = 1 << 10;
    const WATCHPOINT: usize = 0x35;
    // The exception class, in ESR_EL1.
    let class = syndrome >> 26 & 0x3f;
    if class == WATCHPOINT
        || memory::has_overflowed(stack_pointer)
        || thread_has_overflowed(stack_pointer)
    {
        report(Fault::StackOverflow);
    }
    let address = (syndrome & ADDRESS_NOT_VALID == 0).then_some(address);
    let (kind, address) = match class {
        0x00 => ("undefined instruction", None),
        0x15 => ("supervisor call", None),
        0x21 => ("instruction abort", address),
        0x22 => ("misaligned instruction", address),
        0x25 => ("data abort", address),
        0x2f => ("system error", None),
        0x3c => ("breakpoint", None),
        _ => ("exception", None),
    };
    report(Fault::Cpu { kind, pc: Some(pc), address })
}
