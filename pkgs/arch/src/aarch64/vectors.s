// Reset and exceptions. The program runs on SP_EL1, and only start-up on SP_EL0.

.if {simd}
    .arch_extension fp
    .arch_extension simd
.endif

// Saves or restores the registers that a C function may change. It keeps only half of v8 to v15.
.macro move_all pair
    \pair x0, x1, [sp, #0]
    \pair x2, x3, [sp, #16]
    \pair x4, x5, [sp, #32]
    \pair x6, x7, [sp, #48]
    \pair x8, x9, [sp, #64]
    \pair x10, x11, [sp, #80]
    \pair x12, x13, [sp, #96]
    \pair x14, x15, [sp, #112]
    \pair x16, x17, [sp, #128]
    \pair x18, x30, [sp, #144]
.endm

.macro move_vectors single
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \single q\n, [sp, #176 + 16 * \n]
    .endr
.endm

.macro address register, symbol
    adrp \register, \symbol
    add \register, \register, :lo12:\symbol
.endm

.set .Lframe, 176 + {simd} * 32 * 16

.pushsection .reset, "ax"
.balign 2048
.Lvectors:
    // A synchronous exception on SP_EL0 is a semihosting call that nobody served.
    mrs x0, elr_el1
    add x0, x0, #4
    msr elr_el1, x0
    mov x0, #{failed}
    eret

// Start-up takes no other exception, so it has the room of their vectors.
.global __freestd_reset
__freestd_reset:
    msr daifset, #0xf
    msr spsel, #0
    address x0, __freestd_stack_top
    mov sp, x0
    adr x0, .Lvectors
    msr vbar_el1, x0
    mov x0, #3 << 20            // CPACR_EL1.FPEN: no traps
    msr cpacr_el1, x0
    isb
    address x0, __freestd_bss_start
    address x1, __freestd_bss_end
    b 1f
0:  str xzr, [x0], #8
1:  cmp x0, x1
    b.ne 0b
    address x0, __freestd_data_start
    address x1, __freestd_data_end
    address x2, __freestd_data_image
    b 3f
2:  ldr x3, [x2], #8
    str x3, [x0], #8
3:  cmp x0, x1
    b.ne 2b
    b {start}

.org .Lvectors + 0x200
    // After an overflow nothing may be pushed, so a fault moves to a stack of its own.
.Lfault:
    mov x0, sp
    address x1, __freestd_fault_stack_top
    mov sp, x1
    mrs x1, esr_el1
    mrs x2, elr_el1
    mrs x3, far_el1
    b {diagnose}
.org .Lvectors + 0x280
    b .Linterrupt
.org .Lvectors + 0x300
    b __freestd_unhandled
.org .Lvectors + 0x380
    b .Lfault

// Nothing runs at EL0, so the table ends here.
.Linterrupt:
    sub sp, sp, #.Lframe
    move_all stp
.if {simd}
    move_vectors str
    mrs x0, fpsr
    str x0, [sp, #160]
.endif
    mov x0, #0
    bl {dispatch}
.if {simd}
    ldr x0, [sp, #160]
    msr fpsr, x0
    move_vectors ldr
.endif
    move_all ldp
    add sp, sp, #.Lframe
    eret
.popsection

.purgem move_all
.purgem move_vectors
.purgem address
