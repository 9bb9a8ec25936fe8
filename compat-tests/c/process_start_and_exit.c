#include "common.h"

__attribute__((constructor(200))) static void second(void) { puts("second constructor"); }
__attribute__((constructor(101))) static void first(void) { puts("first constructor"); }
__attribute__((constructor)) static void third(void) { puts("third constructor"); }
__attribute__((destructor(101))) static void last(void) { printf("last destructor"); }
__attribute__((destructor)) static void early(void) { puts("first destructor"); }
static void one(void) { puts("registered first"); }
static void two(void) { puts("registered second"); }

int main(void) {
    static char buffer[BUFSIZ];
    fflush(stdout);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    atexit(one);
    atexit(two);
    fputs("never closed\n", fdopen(dup(2), "w"));
    exit(42);
}
