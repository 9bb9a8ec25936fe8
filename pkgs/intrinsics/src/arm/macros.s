.syntax unified

@ Given r3 = an unaligned address << 30, rounds `pointer` down by its offset. The word at that
@ address is then (first >> r4) | (second << r5), of the two aligned words that it straddles.
.macro straddle pointer
    lsrs r4, r3, #27
    lsrs r3, r3, #30
    subs \pointer, \pointer, r3
    movs r5, #32
    subs r5, r5, r4
.endm
