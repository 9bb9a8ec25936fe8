#include "common.h"

int main(void) {
    static uint32_t written[3000], seen[3000];
    uint32_t state = 1;
    for (int at = 0; at < COUNT(written); at++) written[at] = next_random(&state);
    FILE *file = fopen("data.bin", "w+b");
    SHOW(fwrite(written, sizeof *written, COUNT(written), file));
    rewind(file);
    SHOW(fread(seen, 7, COUNT(seen) / 2, file));
    SHOW(fread((char *)seen + 10500, 1, 1500, file));
    SHOW(memcmp(written, seen, sizeof seen));
    SHOW(fread(seen, 1, 1, file));
}
