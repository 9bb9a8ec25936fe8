#include "common.h"

int main(void) {
    static char model[3000], piece[700];
    uint32_t state = 7;
    int wrong = 0;
    FILE *file = fopen("model", "w+");
    fwrite(model, 1, sizeof model, file);
    for (int step = 0; step < 60; step++) {
        int size = next_random(&state) % sizeof piece,
            at = next_random(&state) % (sizeof model - size);
        fseek(file, step % 2 ? at : at - ftell(file), step % 2 ? SEEK_SET : SEEK_CUR);
        if (next_random(&state) % 2) {
            memset(model + at, step, size);
            fwrite(model + at, 1, size, file);
        } else {
            wrong += (int)fread(piece, 1, size, file) != size || memcmp(piece, model + at, size);
        }
        wrong += ftell(file) != at + size;
    }
    SHOW(wrong);
    SHOW(fseek(file, -5, SEEK_END));
    SHOW(ftell(file));
}
