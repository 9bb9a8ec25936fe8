@ r0 and r1 point past the two ends, and r2 counts up to zero. The word loops only skip what is
@ equal, and leave the verdict to the byte loop.
routine memcmp
entry bcmp
    push {r4, lr}
    adds r0, r0, r2
    adds r1, r1, r2
    cmp r2, #12
    bcs .Lcompare_long
    rsbs r2, r2, #0
    beq .Lcompare_equal
.Lcompare_bytes:
    ldrb r3, [r0, r2]
    ldrb r4, [r1, r2]
    subs r3, r3, r4
    bne .Lcompare_done
    adds r2, #1
    bne .Lcompare_bytes
.Lcompare_equal:
    movs r3, #0
.Lcompare_done:
    movs r0, r3
    pop {r4, pc}

.Lcompare_long:
    rsbs r2, r2, #0
    b 2f
1:  ldrb r3, [r0, r2]
    ldrb r4, [r1, r2]
    subs r3, r3, r4
    bne .Lcompare_done
    adds r2, #1
2:  adds r3, r0, r2
    lsls r3, r3, #30
    bne 1b
    adds r3, r1, r2
    lsls r3, r3, #30
    bne .Lcompare_straddling
    @ Four words a turn, for as long as that leaves more than one.
    push {r0, r1, r5, r6}
    adds r0, r0, r2
    adds r1, r1, r2
    adds r2, #20
    bcs 2f
1:
.rept 2
    ldm r0!, {r3, r4}
    ldm r1!, {r5, r6}
    cmp r3, r5
    bne 2f
    cmp r4, r6
    bne 2f
.endr
    adds r2, #16
    bcc 1b
2:  pop {r0, r1, r5, r6}
    @ The count runs a word ahead, so that it carries while one to four bytes are left.
    subs r2, #16
    subs r0, #4
    subs r1, #4
3:  ldr r3, [r0, r2]
    ldr r4, [r1, r2]
    cmp r3, r4
    bne 4f
    adds r2, #4
    bcc 3b
4:  adds r1, #4
.Lcompare_rest:
    adds r0, #4
    subs r2, #4
    b .Lcompare_bytes

.Lcompare_straddling:
    push {r1, r5, r6}
    subs r0, #4
    adds r2, #4
    straddle r1
    subs r3, r1, #4
    ldr r3, [r3, r2]
1:  lsrs r3, r4
    ldr r6, [r1, r2]
    lsls r6, r5
    orrs r6, r3
    ldr r3, [r0, r2]
    cmp r3, r6
    bne 2f
    ldr r3, [r1, r2]
    adds r2, #4
    bcc 1b
2:  pop {r1, r5, r6}
    b .Lcompare_rest
endroutine memcmp
