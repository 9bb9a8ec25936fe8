#include "common.h"

int main(void) {
    fprintf(stderr, "warning %d\n", 1);
    fputs("to stdout\n", stdout);
    fwrite("raw\0bytes\n", 1, 10, stdout);
    fputc('!', stderr);
    fflush(NULL);
    SHOW(write(2, "direct\n", 7));
    for (int at = 0; at < 1000; at++) putchar('a' + at % 26);
    printf("%600s no newline at the end", "wide");
}
