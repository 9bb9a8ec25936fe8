/* What a benchmark built by arm-none-eabi-gcc needs to run in bcrun's simulator. */
#include <stdarg.h>

enum { EXIT = 0, WRITE = 2 };

int main(void);

__asm__(".section .table, \"a\"\n.word _start, " IMPORTS "\n.text");

int __syscall(int number, long a, long b, long c) {
    return ((int (*)(int, long, long, long))GATE)(number, a, b, c);
}

/* picolibc's maths finds errno through this. */
void *__aeabi_read_tp(void) {
    static long long locals[4];
    return locals;
}

void _start(void) { __syscall(EXIT, main(), 0, 0); }

/* Every benchmark prints "%u\n", and nothing else. */
int printf(const char *format, ...) {
    char text[11], *end = text + sizeof text, *start = end;
    va_list args;
    va_start(args, format);
    unsigned value = va_arg(args, unsigned);
    va_end(args);
    *--start = '\n';
    do *--start = '0' + value % 10;
    while (value /= 10);
    return __syscall(WRITE, 1, (long)start, end - start);
}
