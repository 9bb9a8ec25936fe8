/* Integers from text. */
#include "internal.h"
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* The result is at most `limit`, or if it is signed and negative, at least `-limit - 1`. */
static uint64_t parse(const char *text, char **end, int base, uint64_t limit, int is_signed) {
    const char *at = text;
    while (isspace(*at)) at++;
    int negative = *at == '-', overflowed = 0;
    at += negative || *at == '+';
    if ((base == 0 || base == 16) && at[0] == '0' && (at[1] | 0x20) == 'x' && isxdigit(at[2])) {
        at += 2;
        base = 16;
    }
    if (base == 0) base = *at == '0' ? 8 : 10;
    if (base < 2 || base > 36) {
        errno = EINVAL;
        base = 0;
    }
    uint64_t value = 0;
    limit += negative && is_signed;
    for (int digit; (digit = __digit_value(*at)) < base; text = ++at) {
        /* The slow division is needed only near the top. */
        overflowed |= value >> 58 && value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    if (end) *end = (char *)text;
    if (overflowed || value > limit) {
        errno = ERANGE;
        return negative && is_signed ? -limit : limit;
    }
    return negative ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return (long)parse(text, end, base, LONG_MAX, 1);
}
long long strtoll(const char *text, char **end, int base) {
    return parse(text, end, base, LLONG_MAX, 1);
}
unsigned long strtoul(const char *text, char **end, int base) {
    return (unsigned long)parse(text, end, base, ULONG_MAX, 0);
}
unsigned long long strtoull(const char *text, char **end, int base) {
    return parse(text, end, base, ULLONG_MAX, 0);
}
int atoi(const char *text) { return strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long long atoll(const char *text) { return strtoll(text, NULL, 10); }
