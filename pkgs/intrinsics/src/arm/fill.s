routine memset
    push {r0, lr}
    movs r3, r1
    movs r1, r2
    movs r2, r3
    bl __aeabi_memset
    pop {r0, pc}
endroutine memset

@ r0 = destination, r1 = length, r2 = byte.
routine __aeabi_memclr
entry __aeabi_memclr4
entry __aeabi_memclr8
    movs r2, #0
    b 1f
entry __aeabi_memset
entry __aeabi_memset4
entry __aeabi_memset8
    uxtb r2, r2
    lsls r3, r2, #8
    orrs r2, r3
    lsls r3, r2, #16
    orrs r2, r3
1:  lsls r3, r0, #30
    beq 2f
    subs r1, #1
    bcc 9f
    strb r2, [r0]
    adds r0, #1
    b 1b
2:  movs r3, r2
    subs r1, #32
    bcc 4f
3:  stm r0!, {r2, r3}
    stm r0!, {r2, r3}
    stm r0!, {r2, r3}
    stm r0!, {r2, r3}
    subs r1, #32
    bcs 3b
    @ The length's last five bits pass through the carry and sign flags, two at a time.
4:  lsls r1, r1, #28
    bcc 5f
    stm r0!, {r2, r3}
    stm r0!, {r2, r3}
5:  bpl 6f
    stm r0!, {r2, r3}
6:  lsls r1, r1, #2
    bcc 7f
    stm r0!, {r2}
7:  bpl 8f
    strh r2, [r0]
    adds r0, #2
8:  lsls r1, r1, #2
    bcc 9f
    strb r2, [r0]
9:  bx lr
endroutine __aeabi_memclr
