#include "common.h"

static long size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) ? -1 : facts.st_size;
}

int main(void) {
    static char buffer[256];
    int modes[] = {_IONBF, _IOLBF, _IOFBF};
    for (int at = 0; at < COUNT(modes); at++) {
        FILE *file = fopen("log", "w");
        SHOW(setvbuf(file, modes[at] == _IONBF ? NULL : buffer, modes[at], sizeof buffer));
        fputs("one", file);
        SHOW(size_of("log"));
        fputc('\n', file);
        SHOW(size_of("log"));
        SHOW(fflush(NULL));
        SHOW(size_of("log"));
        fclose(file);
    }
}
