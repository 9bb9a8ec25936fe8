@ r0 = destination, r1 = source, r2 = length. Words are only ever accessed aligned, and only
@ those that hold a byte of the source are read.

routine memcpy
    push {r0, lr}
    bl copy_upwards
    pop {r0, pc}
endroutine memcpy

routine __aeabi_memcpy
.type copy_upwards, %function
copy_upwards:
    movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    beq .Lcopy_aligned
    cmp r2, #16
    bcc .Lcopy_bytes
    b 2f
1:  ldrb r3, [r1]
    strb r3, [r0]
    adds r0, #1
    adds r1, #1
    subs r2, #1
2:  lsls r3, r0, #30
    bne 1b
    lsls r3, r1, #30
    bne .Lcopy_straddling

entry __aeabi_memcpy4
entry __aeabi_memcpy8
.Lcopy_aligned:
    subs r2, #16
    bcc 2f
    push {r4-r6}
1:  ldm r1!, {r3-r6}
    stm r0!, {r3-r6}
    subs r2, #16
    bcs 1b
    pop {r4-r6}
2:  adds r2, #12
    bcc 4f
3:  ldm r1!, {r3}
    stm r0!, {r3}
    subs r2, #4
    bcs 3b
4:  adds r2, #4
    beq 2f
.Lcopy_bytes:
    adds r0, r0, r2
    adds r1, r1, r2
    rsbs r2, r2, #0
    beq 2f
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    adds r2, #1
    bne 1b
2:  bx lr

@ Two words a turn. r3 holds the source's bytes that are read and not yet written.
.Lcopy_straddling:
    push {r2, r4-r7}
    straddle r1
    lsrs r2, r2, #3
    lsls r2, r2, #3
    adds r2, r2, r0
    mov r12, r2
    ldm r1!, {r3}
    lsrs r3, r4
1:  ldm r1!, {r6, r7}
    movs r2, r6
    lsls r2, r5
    orrs r2, r3
    lsrs r6, r4
    movs r3, r7
    lsrs r3, r4
    lsls r7, r5
    orrs r6, r7
    stm r0!, {r2, r6}
    cmp r0, r12
    bne 1b
    lsrs r5, r5, #3
    subs r1, r1, r5
    pop {r2, r4-r7}
    movs r3, #7
    ands r2, r3
    b .Lcopy_bytes
endroutine __aeabi_memcpy

routine memmove
entry __aeabi_memmove
entry __aeabi_memmove4
entry __aeabi_memmove8
    push {r0, r4-r7, lr}
    subs r3, r0, r1
    cmp r3, r2
    bcc 1f
    bl copy_upwards
    pop {r0, r4-r7, pc}

@ The destination starts inside the source, so this goes down from the end.
1:  cmp r2, #12
    bcc .Lmove_bytes
    b 3f
2:  subs r2, #1
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
3:  adds r3, r0, r2
    lsls r3, r3, #30
    bne 2b
    adds r3, r1, r2
    lsls r3, r3, #30
    bne .Lmove_straddling
    subs r2, #16
    bcc 5f
4:  adds r7, r1, r2
    ldm r7!, {r3-r6}
    adds r7, r0, r2
    stm r7!, {r3-r6}
    subs r2, #16
    bcs 4b
5:  adds r2, #12
    bcc 7f
6:  ldr r3, [r1, r2]
    str r3, [r0, r2]
    subs r2, #4
    bcs 6b
7:  adds r2, #4
    b .Lmove_bytes

@ As the copy upwards, but each turn steps back over the last one's words and its own.
.Lmove_straddling:
    lsls r6, r2, #29
    lsrs r6, r6, #29
    push {r0, r1, r6}
    adds r6, r6, r0
    adds r6, #8
    mov r12, r6
    adds r0, r0, r2
    adds r0, #8
    adds r1, r1, r2
    straddle r1
    ldr r3, [r1]
    lsls r3, r5
    adds r1, #8
1:  subs r1, #16
    ldm r1!, {r6, r7}
    movs r2, r7
    lsrs r7, r4
    orrs r7, r3
    lsls r2, r5
    movs r3, r6
    lsls r3, r5
    lsrs r6, r4
    orrs r6, r2
    subs r0, #16
    stm r0!, {r6, r7}
    cmp r0, r12
    bne 1b
    pop {r0-r2}
    b .Lmove_bytes
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
.Lmove_bytes:
    subs r2, #1
    bcs 1b
    pop {r0, r4-r7, pc}
endroutine memmove
