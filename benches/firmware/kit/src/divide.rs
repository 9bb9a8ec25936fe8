//! Division on the chip's divider (RP2040 datasheet, 2.3.1.5). The HAL has this too, but it goes
//! with the calls into the boot ROM, which the emulator lacks.

core::arch::global_asm!(
    ".section .text.divide, \"ax\"",
    ".global __aeabi_uidiv, __aeabi_uidivmod",
    ".thumb_func",
    "__aeabi_uidiv:",
    ".thumb_func",
    "__aeabi_uidivmod:",
    "    ldr r2, =0xd0000000",
    "    str r0, [r2, #0x60]",
    "    str r1, [r2, #0x64]",
    // Four branches are the eight cycles that it takes. No handler runs, so it has no state to save.
    ".rept 4",
    "    b 0f",
    "0:",
    ".endr",
    "    ldr r1, [r2, #0x74]",
    "    ldr r0, [r2, #0x70]",
    "    bx lr",
    ".ltorg",
);
