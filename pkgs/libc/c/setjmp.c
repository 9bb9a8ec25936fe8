/* Both libraries' can leave out d8 to d15, where the callers of `setjmp`'s caller keep values. */
#include <setjmp.h>

#ifdef __ARM_FP
_Static_assert(sizeof(jmp_buf) >= 10 * 4 + 8 * 8, "room for the registers");

__attribute__((naked)) int setjmp(jmp_buf) {
    __asm__("mov ip, sp; stmia r0!, {r4-r11, ip, lr}; vstmia r0, {d8-d15}; movs r0, #0; bx lr");
}

__attribute__((naked)) void longjmp(jmp_buf, int) {
    __asm__("ldmia r0!, {r4-r11, ip, lr}; vldmia r0, {d8-d15}; mov sp, ip;"
            "movs r0, r1; bne 1f; movs r0, #1; 1: bx lr");
}
#endif
