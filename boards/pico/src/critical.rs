//! A critical section for both cores: PRIMASK and, if core 1 may run, SIO spinlock 31.
//!
//! The HAL's own keeps its owner in an atomic, and freestd's atomics take this lock. This one is
//! assembly so that no build can overflow the stack between taking the lock and noting the owner,
//! which would leave the fault handler waiting for it.

use core::{arch::asm, sync::atomic::AtomicU32};

const SIO_CPUID: usize = 0xd000_0000;
const SPINLOCK_31: usize = 0xd000_017c;
/// Any other restore state is the PRIMASK to go back to.
const NESTED: u8 = 2;

/// One more than the number of the core that has the lock, or 0.
static OWNER: AtomicU32 = AtomicU32::new(0);

struct BothCores;
critical_section::set_impl!(BothCores);

// SAFETY: PRIMASK keeps this core's handlers out, and the spinlock the other core. The cores have
// no caches and finish accesses in order, and both blocks are compiler barriers.
unsafe impl critical_section::Impl for BothCores {
    #[inline(always)]
    unsafe fn acquire() -> u8 {
        if crate::may_use_core_1() {
            keep_out_of_line();
            // SAFETY: the caller releases it.
            return unsafe { lock_both() };
        }
        let state: u32;
        // SAFETY: masking breaks no promise.
        unsafe {
            asm!("mrs {}, PRIMASK", "cpsid i", out(reg) state, options(nostack, preserves_flags))
        };
        state as u8
    }

    #[inline(always)]
    unsafe fn release(state: u8) {
        // SAFETY: this undoes what `acquire` did.
        unsafe {
            if crate::may_use_core_1() {
                keep_out_of_line();
                unlock_both(state);
            } else {
                asm!("msr PRIMASK, {}", in(reg) state, options(nostack, preserves_flags));
            }
        }
    }
}

/// Emits nothing, and makes its caller look too long to inline. A program that may use core 1 then
/// has one copy of the test and both branches, while in any other the branch goes before inlining.
#[inline(always)]
fn keep_out_of_line() {
    macro_rules! nothing {
        ($($template:literal)*) => {$(
            // SAFETY: the template is empty.
            unsafe { asm!($template, options(nomem, nostack, preserves_flags)) };
        )*};
    }
    nothing!("" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "");
}

#[inline(always)]
unsafe fn lock_both() -> u8 {
    let state: u32;
    // SAFETY: only the core that has the lock writes `OWNER`.
    unsafe {
        asm!(
            "    mrs r0, PRIMASK",
            "    b 1f",
            // Interrupts get their turn while the other core has the lock.
            "0:  msr PRIMASK, r0",
            "    nop",
            // Until they are masked, a thread may be moved to the other core.
            "1:  cpsid i",
            "    ldr r2, [{cpuid}]",
            "    adds r2, #1",
            "    ldr r1, [{owner}]",
            "    cmp r1, r2",
            "    beq 2f",
            "    ldr r1, [{lock}]",
            "    cmp r1, #0",
            "    beq 0b",
            "    str r2, [{owner}]",
            "    b 3f",
            "2:  movs r0, #{NESTED}",
            "3:",
            cpuid = in(reg) SIO_CPUID,
            out("r2") _,
            owner = in(reg) OWNER.as_ptr(),
            lock = in(reg) SPINLOCK_31,
            out("r0") state,
            out("r1") _,
            NESTED = const NESTED,
            options(nostack),
        );
    }
    state as u8
}

#[inline(always)]
unsafe fn unlock_both(state: u8) {
    if state != NESTED {
        // SAFETY: this core has the lock, which any write frees.
        unsafe {
            asm!(
                "str {nobody}, [{owner}]",
                "str {nobody}, [{lock}]",
                "msr PRIMASK, {state}",
                nobody = in(reg) 0,
                owner = in(reg) OWNER.as_ptr(),
                lock = in(reg) SPINLOCK_31,
                state = in(reg) u32::from(state),
                options(nostack, preserves_flags),
            );
        }
    }
}
