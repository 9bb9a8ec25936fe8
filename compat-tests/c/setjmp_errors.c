#include "common.h"

#include <setjmp.h>

static jmp_buf *handler;

static int descend(int depth) {
    if (depth == 20) longjmp(*handler, depth);
    return depth > 50 ? 0 : descend(depth + 1) + 1;
}

int main(void) {
    jmp_buf outer, inner;
    volatile int tries = 0;
    if (setjmp(outer)) printf("outer, after %d\n", tries);
    if (++tries > 3) return 0;
    handler = &inner;
    switch (setjmp(inner)) {
    case 0: descend(0); break;
    case 20: puts("inner"); longjmp(outer, 0);
    }
    return 1;
}
