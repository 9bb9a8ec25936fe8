# Words are only ever accessed aligned, and only those that hold a byte of the range are read.

# Given a4 = `pointer` % 4, rounds `pointer` down. The word at its old address is then
# (t2 | second << a5), where t2 = first >> a4, of the two aligned words that it straddles.
.macro straddle pointer
    sub \pointer, \pointer, a4
    slli a4, a4, 3
    neg a5, a4
    lw t2, 0(\pointer)
    srl t2, t2, a4
.endm

# t0 = the next straddling word.
.macro next_straddling pointer
    lw t1, 4(\pointer)
    addi \pointer, \pointer, 4
    sll t0, t1, a5
    or t0, t0, t2
    srl t2, t1, a4
.endm

# Undoes the rounding of `straddle`.
.macro end_straddle pointer
    srli a4, a4, 3
    add \pointer, \pointer, a4
.endm

# a3 runs through the destination up to a2, and a1 through the source.
routine memcpy
    mv a3, a0
    sltiu a4, a2, 12
    add a2, a2, a0
    beqz a4, 2f
.Lcopy_bytes:
    beq a3, a2, 9f
1:  lbu t0, 0(a1)
    sb t0, 0(a3)
    addi a1, a1, 1
    addi a3, a3, 1
    bne a3, a2, 1b
9:  ret

1:  lbu t0, 0(a1)
    sb t0, 0(a3)
    addi a1, a1, 1
    addi a3, a3, 1
2:  andi a4, a3, 3
    bnez a4, 1b
    andi a4, a1, 3
    bnez a4, .Lcopy_straddling
    sub a5, a2, a3
    andi a5, a5, -16
    beqz a5, 4f
    add a5, a5, a3
3:
.irp at, 0, 4, 8, 12
    lw a4, \at(a1)
    sw a4, \at(a3)
.endr
    addi a1, a1, 16
    addi a3, a3, 16
    bne a3, a5, 3b
4:  andi a5, a2, -4
    beq a3, a5, .Lcopy_bytes
5:  lw a4, 0(a1)
    sw a4, 0(a3)
    addi a1, a1, 4
    addi a3, a3, 4
    bne a3, a5, 5b
    j .Lcopy_bytes

.Lcopy_straddling:
    straddle a1
    andi a6, a2, -4
1:  next_straddling a1
    sw t0, 0(a3)
    addi a3, a3, 4
    bne a3, a6, 1b
    end_straddle a1
    j .Lcopy_bytes
endroutine memcpy

# a3 runs up to a2.
routine memset
    mv a3, a0
    sltiu a4, a2, 12
    add a2, a2, a0
    bnez a4, .Lfill_bytes
    andi a1, a1, 0xff
    slli a4, a1, 8
    or a1, a1, a4
    slli a4, a1, 16
    or a1, a1, a4
    # Bytes at both ends, which the words then overlap.
.irp at, 0, 1, 2
    sb a1, \at(a3)
    sb a1, \at - 3(a2)
.endr
    addi a3, a3, 3
    andi a3, a3, -4
    andi a2, a2, -4
    sub a5, a2, a3
    andi a5, a5, -32
    beqz a5, 3f
    add a5, a5, a3
1:
.irp at, 0, 4, 8, 12, 16, 20, 24, 28
    sw a1, \at(a3)
.endr
    addi a3, a3, 32
    bne a3, a5, 1b
    j 3f
2:  sw a1, 0(a3)
    addi a3, a3, 4
3:  bne a3, a2, 2b
    ret
1:  sb a1, 0(a3)
    addi a3, a3, 1
.Lfill_bytes:
    bne a3, a2, 1b
    ret
endroutine memset

# a0 runs up to a2, and a1 beside it. The word loops only skip what is equal.
routine memcmp
entry bcmp
    sltiu a4, a2, 12
    add a2, a2, a0
    beqz a4, 3f
.Lcompare_bytes:
    beq a0, a2, 2f
1:  lbu a4, 0(a0)
    lbu a5, 0(a1)
    bne a4, a5, .Lcompare_differ
    addi a0, a0, 1
    addi a1, a1, 1
    bne a0, a2, 1b
2:  li a0, 0
    ret

1:  lbu a4, 0(a0)
    lbu a5, 0(a1)
    bne a4, a5, .Lcompare_differ
    addi a0, a0, 1
    addi a1, a1, 1
3:  andi a4, a0, 3
    bnez a4, 1b
    andi a6, a2, -4
    andi a4, a1, 3
    bnez a4, .Lcompare_straddling
4:  lw a4, 0(a0)
    lw a5, 0(a1)
    bne a4, a5, .Lcompare_bytes
    addi a0, a0, 4
    addi a1, a1, 4
    bne a0, a6, 4b
    j .Lcompare_bytes

.Lcompare_straddling:
    straddle a1
1:  next_straddling a1
    lw a3, 0(a0)
    bne a3, t0, 2f
    addi a0, a0, 4
    bne a0, a6, 1b
    addi a1, a1, 4
2:  addi a1, a1, -4
    end_straddle a1
    j .Lcompare_bytes

.Lcompare_differ:
    sub a0, a4, a5
    ret
endroutine memcmp
