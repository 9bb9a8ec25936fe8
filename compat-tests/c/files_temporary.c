#include "common.h"

int main(void) {
    char name[] = "tempXXXXXX", text[16];
    FILE *file = fdopen(mkstemp(name), "w+");
    SHOW(unlink(name));
    fputs("still here", file);
    rewind(file);
    puts(fgets(text, sizeof text, file));
    SHOW(fclose(file));
    SHOW(access(name, F_OK));
    file = tmpfile();
    fprintf(file, "%d", 12345);
    rewind(file);
    puts(fgets(text, sizeof text, file));
}
