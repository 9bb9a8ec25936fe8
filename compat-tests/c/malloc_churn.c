#include "common.h"

int main(void) {
    static unsigned char *blocks[100];
    static int sizes[100];
    uint32_t state = 3;
    int spoilt = 0, misaligned = 0;
    for (int step = 0; step < 2000; step++) {
        int at = next_random(&state) % 100, size = 1 + next_random(&state) % (step % 8 ? 70 : 900);
        if (step % 3 == 0) {
            blocks[at] = realloc(blocks[at], size);
            if (size < sizes[at]) sizes[at] = size;
        }
        for (int byte = 0; byte < sizes[at]; byte++) spoilt += blocks[at][byte] != at;
        if (step % 3) free(blocks[at]), blocks[at] = malloc(size);
        memset(blocks[at], at, sizes[at] = size);
        misaligned += (uintptr_t)blocks[at] % 8;
    }
    SHOW(spoilt);
    SHOW(misaligned);
}
