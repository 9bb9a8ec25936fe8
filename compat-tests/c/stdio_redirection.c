#include "common.h"

int main(void) {
    int console = dup(1), file = open("captured", O_WRONLY | O_CREAT, 0644);
    dup2(file, 1);
    printf("into the file %d\n", file - console);
    fflush(stdout);
    dup2(console, 1);
    close(file);
    show_file("captured");
    SHOW_POINTER(freopen("captured", "r", stdin));
    SHOW(getchar());

    int headed = open("headed", O_WRONLY | O_CREAT, 0644);
    SHOW(write(headed, "head ", 5));
    FILE *stream = fdopen(headed, "w");
    SHOW(ftell(stream));
    fputs("body", stream);
    SHOW(fclose(stream));
    SHOW(close(headed));
    show_file("headed");

    stream = fopen("kept", "w");
    fputs("not lost", stream);
    SHOW_POINTER(freopen("missing/file", "w", stream));
    show_file("kept");
}
