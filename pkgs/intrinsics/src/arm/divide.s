@ Long division that finds the quotient's length first, to the nearest four bits. A divisor of
@ zero gives some result in the usual time.

@ r0 / r1 gives the quotient in r0 and the remainder in r1. A board that replaces the two ABI
@ names can fall back on `freestd_software_divide`; everything below calls its replacement.
routine __aeabi_uidivmod
entry __aeabi_uidiv
entry freestd_software_divide
    cmp r0, r1
    bcs 1f
    movs r1, r0
    movs r0, #0
    bx lr
    @ r4 = how many bits of the quotient follow its first hexadecimal digit.
1:  push {r4, lr}
    movs r4, #0
    movs r2, r0
.irp bits, 16, 8, 4
    lsrs r3, r2, #\bits
    cmp r3, r1
    bcc 1f
    movs r2, r3
    adds r4, #\bits
1:
.endr
    @ r2 = that digit.
    lsls r1, r4
    movs r2, #0
.irp bit, 3, 2, 1
    lsrs r3, r0, #\bit
    cmp r3, r1
    bcc 1f
    lsls r3, r1, #\bit
    subs r0, r0, r3
1:  adcs r2, r2
.endr
    cmp r0, r1
    bcc 1f
    subs r0, r0, r1
1:  adcs r2, r2
    @ The other bits enter r0 from below, as the remainder moves up.
    lsrs r1, r1, #1
    lsrs r3, r4, #2
    beq 3f
2:
.rept 4
    cmp r0, r1
    bcc 1f
    subs r0, r0, r1
1:  adcs r0, r0
.endr
    subs r3, #1
    bne 2b
3:  movs r1, r0
    lsrs r1, r4
    subs r2, r2, r1
    lsls r2, r4
    adds r0, r0, r2
    pop {r4, pc}
endroutine __aeabi_uidivmod

@ Negates a value if `mask` is all ones.
.macro negate_if mask, low, high
    eors \low, \mask
.ifnb \high
    eors \high, \mask
.endif
    subs \low, \low, \mask
.ifnb \high
    sbcs \high, \mask
.endif
.endm

routine __aeabi_idivmod
entry __aeabi_idiv
    push {r4-r6, lr}
    asrs r4, r0, #31
    asrs r5, r1, #31
    negate_if r4, r0
    negate_if r5, r1
    bl __aeabi_uidivmod
    eors r5, r4
    negate_if r5, r0
    negate_if r4, r1
    pop {r4-r6, pc}
endroutine __aeabi_idivmod

@ r1:r0 / r3:r2 gives the quotient in r1:r0 and the remainder in r3:r2.
routine __aeabi_uldivmod
    push {r3-r7, lr}
    movs r4, r0
    movs r5, r2
    movs r7, #0
    movs r6, r3
    bne .Ldivide_wide
    cmp r1, #0
    bne 1f
    movs r1, r2
    bl __aeabi_uidivmod
    movs r2, r1
    movs r1, #0
    pop {r3-r7, pc}

    @ r7 = the quotient's high word. What is left to divide is r1:r4.
1:  movs r0, r1
    movs r1, r2
    bl __aeabi_uidivmod
    movs r7, r0
    cmp r5, #0
    ble .Ldivide_wide
    @ The remainder, doubled, fits in r1. The quotient enters r4 as the dividend leaves it.
    movs r3, #8
    cmp r7, #0
    bne 4f
    lsrs r2, r5, #4
    b 3f
2:  lsls r1, r1, #4
    lsrs r0, r4, #28
    orrs r1, r0
    lsls r4, r4, #4
    subs r3, #1
3:  cmp r1, r2
    bcc 2b
4:
.rept 4
    adds r4, r4, r4
    adcs r1, r1
    cmp r1, r5
    bcc 1f
    subs r1, r1, r5
    adds r4, #1
1:
.endr
    subs r3, #1
    bne 4b
    movs r0, r4
    movs r2, r1
    movs r1, r7
    pop {r3-r7, pc}

@ r1:r4 / r6:r5, whose quotient fits in a word. The dividend moves down into r0 until it is less
@ than the divisor, and then back up for r2 steps.
.Ldivide_wide:
    movs r0, #0
    movs r2, #0
    b 2f
1:  lsrs r0, r0, #4
    lsls r3, r4, #28
    orrs r0, r3
    lsrs r4, r4, #4
    lsls r3, r1, #28
    orrs r4, r3
    lsrs r1, r1, #4
    adds r2, #4
    cmp r2, #32
    beq 6f
2:  cmp r1, r6
    bne 3f
    cmp r4, r5
3:  bcs 1b
    b 6f
4:  adds r0, r0, r0
    adcs r4, r4
    adcs r1, r1
    cmp r1, r6
    bne 5f
    cmp r4, r5
5:  bcc 6f
    subs r4, r4, r5
    sbcs r1, r6
    adds r0, #1
6:  subs r2, #1
    bcs 4b
    movs r2, r4
    movs r3, r1
    movs r1, r7
    add sp, #4
    pop {r4-r7, pc}
endroutine __aeabi_uldivmod

routine __aeabi_ldivmod
    push {r4-r6, lr}
    asrs r4, r1, #31
    asrs r5, r3, #31
    negate_if r4, r0, r1
    negate_if r5, r2, r3
    bl __aeabi_uldivmod
    eors r5, r4
    negate_if r5, r0, r1
    negate_if r4, r2, r3
    pop {r4-r6, pc}
endroutine __aeabi_ldivmod
