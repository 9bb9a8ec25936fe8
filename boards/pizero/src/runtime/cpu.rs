//! The ARM1176's interrupt mask and idle state.

use core::arch::asm;

const CPSR_IRQ_MASKED: u32 = 1 << 7;

/// Masks interrupts, and returns whether they were masked already.
#[inline]
pub(super) fn mask() -> bool {
    let cpsr: u32;
    // SAFETY: masking breaks no promise. Without `nomem` it is a compiler barrier.
    unsafe { asm!("mrs {}, cpsr", "cpsid i", out(reg) cpsr, options(nostack, preserves_flags)) };
    cpsr & CPSR_IRQ_MASKED != 0
}

/// # Safety
///
/// No critical section may be open.
#[inline]
pub(super) unsafe fn unmask() {
    // SAFETY: the caller's promise.
    unsafe { asm!("cpsie i", options(nostack, preserves_flags)) };
}

#[inline]
pub(super) fn masked(work: impl FnOnce()) {
    let was_masked = mask();
    work();
    if !was_masked {
        // SAFETY: any critical section that `work` opened is closed again.
        unsafe { unmask() };
    }
}

/// Drains the write buffer, then stops the clock until an interrupt is pending, masked or not. On
/// this core the `wfi` instruction does nothing (TRM 3.2.22).
#[inline]
pub(super) fn wait_for_interrupt() {
    // SAFETY: both operations only wait.
    unsafe {
        asm!(
            "mcr p15, 0, {zero}, c7, c10, 4",
            "mcr p15, 0, {zero}, c7, c0, 4",
            zero = in(reg) 0,
            options(nostack, preserves_flags),
        );
    }
}

#[cfg(feature = "critical-section")]
mod single_core {
    struct Mask;
    critical_section::set_impl!(Mask);

    // SAFETY: there is one core, and FIQs stay masked, so masking IRQs excludes all other code.
    unsafe impl critical_section::Impl for Mask {
        unsafe fn acquire() -> bool {
            super::mask()
        }

        unsafe fn release(was_masked: bool) {
            if !was_masked {
                // SAFETY: this closes the outermost section.
                unsafe { super::unmask() };
            }
        }
    }
}
