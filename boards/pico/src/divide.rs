//! Division on the SIO's divider (RP2040 datasheet, 2.3.1.5).
//!
//! Each core has one. Interrupts are masked from the first write to the last read, so no handler or
//! thread switch has anything to save. If the divider is dirty, then this call has interrupted the
//! program's own use of it, and divides in software.

// Its signed and 64-bit division call these, and being a dependency puts it later in the link.
use freestd_intrinsics as _;

const SIO: usize = 0xd000_0000;
const UDIVIDEND: usize = 0x60;
const UDIVISOR: usize = 0x64;
const QUOTIENT: usize = 0x70;
const REMAINDER: usize = 0x74;
/// Bit 0 is `READY`, and bit 1 `DIRTY`.
const CSR: usize = 0x78;

macro_rules! divide {
    ($($name:ident)*) => {$(
        /// The quotient in `r0` and the remainder in `r1`.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name(dividend: u32, divisor: u32) -> u64 {
            core::arch::naked_asm!(
                "    movs r3, #{sio} >> 24",
                "    lsls r3, r3, #24",
                "    mrs r12, PRIMASK",
                "    cpsid i",
                "    ldr r2, [r3, #{csr}]",
                "    lsrs r2, r2, #2",
                "    bcs 1f",
                "    str r0, [r3, #{dividend}]",
                "    str r1, [r3, #{divisor}]",
                // The result takes eight cycles, and a taken branch two.
                ".rept 4",
                "    b 0f",
                "0:",
                ".endr",
                "    ldr r1, [r3, #{remainder}]",
                // Last, since reading it clears `DIRTY`.
                "    ldr r0, [r3, #{quotient}]",
                "    msr PRIMASK, r12",
                "    bx lr",
                "1:  msr PRIMASK, r12",
                "    push {{r4, lr}}",
                "    bl freestd_software_divide",
                "    pop {{r4, pc}}",
                sio = const SIO,
                csr = const CSR,
                dividend = const UDIVIDEND,
                divisor = const UDIVISOR,
                quotient = const QUOTIENT,
                remainder = const REMAINDER,
            )
        }
    )*};
}

divide!(__aeabi_uidivmod __aeabi_uidiv);
