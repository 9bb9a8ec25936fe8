#include "common.h"

#include <setjmp.h>

static jmp_buf target;
static volatile double seed = 1.5;

/* Each keeps values in the registers that a call must preserve. */
__attribute__((noinline)) static void spoil(int depth) {
    double a = seed * 11, b = seed * 13;
    float c = seed * 17;
    if (depth < 0) return;
    depth ? spoil(depth - 1) : longjmp(target, 1);
    seed = a + b + c;
}

__attribute__((noinline)) static void attempt(void) {
    if (!setjmp(target)) spoil(2);
}

int main(void) {
    double a = seed * 2, b = seed * 3;
    float c = seed * 5;
    int whole = seed * 8;
    attempt();
    printf("%g %g %g %d\n", a, b, c, whole);
}
