#include "common.h"

/* A read that is larger than the buffer may go around it, after which a seek must not trust it. */
int main(void) {
    static unsigned char bytes[4096];
    for (int at = 0; at < 305; at++) bytes[at] = at * 7;
    FILE *file = fopen("small.o", "wb");
    fwrite(bytes, 1, 305, file);
    fclose(file);
    for (int buffer_size = 0; buffer_size <= 64; buffer_size += 64) {
        static char buffer[64];
        file = fopen("small.o", "rb");
        if (buffer_size) setvbuf(file, buffer, _IOFBF, buffer_size);
        for (int offset = 0; offset < 305; offset += 38) {
            printf("%d", (int)fread(bytes, 1, offset % 3 ? sizeof bytes : 16, file));
            fseek(file, offset, SEEK_SET);
            printf(":%d@", getc(file));
            printf("%ld ", ftell(file));
        }
        puts("");
        fclose(file);
    }
}
