/* The printf family (C99 7.19.6.1). */
#include "internal.h"
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

void __emit(struct sink *sink, const char *text, size_t length) {
    sink->count += length;
    if (sink->file) {
        sink->failed |= fwrite(text, 1, length, sink->file) != length;
    } else if (sink->room > 0) {
        if (length > sink->room) length = sink->room;
        memcpy(sink->buffer, text, length);
        sink->buffer += length;
        sink->room -= length;
    }
}

void __repeat(struct sink *sink, char c, int count) {
    for (; count > 0; count--) __emit(sink, &c, 1);
}

int __start_field(struct sink *sink, const struct conversion *c, const char *prefix, int length) {
    int padding = c->width - length - (c->sign != 0) - (int)strlen(prefix);
    if (!c->left && !c->zero) __repeat(sink, ' ', padding);
    __repeat(sink, c->sign, c->sign != 0);
    if (*prefix) __emit(sink, prefix, strlen(prefix));
    if (!c->left && c->zero) __repeat(sink, '0', padding);
    return c->left ? padding : 0;
}

static void format_text(struct sink *sink, struct conversion *c, const char *text, size_t length) {
    c->sign = c->zero = 0;
    int after = __start_field(sink, c, "", length);
    __emit(sink, text, length);
    __repeat(sink, ' ', after);
}

static void format_integer(struct sink *sink, struct conversion *c, uint64_t value) {
    char digits[22], *end = digits + sizeof digits, *first = end;
    unsigned base = c->letter == 'o' ? 8 : (c->letter | 0x20) == 'x' ? 16 : 10;
    const char *symbols = c->letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    const char *prefix = !c->alternate || base != 16 || value == 0 ? ""
                         : c->letter == 'X'                        ? "0X"
                                                                   : "0x";
    for (; value >> 32; value /= base) *--first = symbols[value % base];
    for (uint32_t rest = (uint32_t)value; rest > 0; rest /= base) *--first = symbols[rest % base];
    int length = end - first, wanted = c->precision < 0 ? 1 : c->precision;
    int zeros = wanted > length ? wanted - length : c->alternate && base == 8;
    if (c->precision >= 0) c->zero = 0;
    int after = __start_field(sink, c, prefix, zeros + length);
    __repeat(sink, '0', zeros);
    __emit(sink, first, length);
    __repeat(sink, ' ', after);
}

int __length_modifier(const char **format) {
    char letter = **format;
    if (!letter || !strchr("hljztL", letter)) return 0;
    int doubled = *++*format == letter;
    *format += doubled;
    return letter == 'h'                               ? 2 - doubled
           : doubled || letter == 'j' || letter == 'L' ? 8
                                                       : (int)sizeof(long);
}

void __store_integer(void *to, int size, long long value) {
    /* Every target is little-endian. */
    memcpy(to, &value, size ? (size_t)size : sizeof(int));
}

static int number(const char **format, va_list *arguments) {
    int value = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    while (isdigit(**format)) value = value * 10 + (*(*format)++ - '0');
    return value;
}

/* Reads a conversion's flags, width and precision. */
static const char *specification(const char *format, struct conversion *c, va_list *arguments) {
    for (;; format++) {
        if (*format == '-') c->left = 1;
        else if (*format == '0') c->zero = 1;
        else if (*format == '#') c->alternate = 1;
        else if (*format == '+' || *format == ' ') c->sign = c->sign == '+' ? '+' : *format;
        else break;
    }
    c->width = number(&format, arguments);
    if (c->width < 0) {
        c->left = 1;
        c->width = -c->width;
    }
    if (*format == '.') {
        format++;
        c->precision = number(&format, arguments);
    }
    return format;
}

static void convert(struct sink *sink, struct conversion *c, int size, va_list *arguments) {
    switch (c->letter) {
    case 'd':
    case 'i': {
        long long value = size == 8 ? va_arg(*arguments, long long) : va_arg(*arguments, int);
        if (size == 1 || size == 2) value = size == 1 ? (signed char)value : (short)value;
        if (value < 0) c->sign = '-';
        format_integer(sink, c, value < 0 ? -(uint64_t)value : (uint64_t)value);
        break;
    }
    case 'u':
    case 'o':
    case 'x':
    case 'X': {
        uint64_t value = size == 8 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
        c->sign = 0;
        format_integer(sink, c, size == 1 ? value & 0xff : size == 2 ? value & 0xffff : value);
        break;
    }
    case 'p': {
        void *pointer = va_arg(*arguments, void *);
        c->letter = 'x';
        c->alternate = 1;
        if (pointer) format_integer(sink, c, (uintptr_t)pointer);
        else format_text(sink, c, "(nil)", 5);
        break;
    }
    case 'c': {
        char character = va_arg(*arguments, int);
        format_text(sink, c, &character, 1);
        break;
    }
    case 's': {
        const char *text = va_arg(*arguments, char *);
        if (!text) text = "(null)";
        format_text(sink, c, text, c->precision < 0 ? strlen(text) : strnlen(text, c->precision));
        break;
    }
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G': __format_double(sink, c, va_arg(*arguments, double)); break;
    case 'n': __store_integer(va_arg(*arguments, void *), size, sink->count); break;
    case '%': __emit(sink, "%", 1); break;
    default: sink->failed = 1;
    }
}

static int print(struct sink *sink, const char *format, va_list given) {
    va_list arguments;
    va_copy(arguments, given);
    while (*format && !sink->failed) {
        const char *start = format;
        while (*format && *format != '%') format++;
        if (format > start) {
            __emit(sink, start, format - start);
            continue;
        }
        struct conversion c = {.precision = -1};
        format = specification(format + 1, &c, &arguments);
        int size = __length_modifier(&format);
        c.letter = *format;
        format += *format != 0;
        convert(sink, &c, size, &arguments);
    }
    va_end(arguments);
    return sink->failed ? -1 : (int)sink->count;
}

int vfprintf(FILE *file, const char *format, va_list arguments) {
    return print(&(struct sink){.file = file}, format, arguments);
}

int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    struct sink sink = {.buffer = buffer, .room = size ? size - 1 : 0};
    int count = print(&sink, format, arguments);
    if (size) *sink.buffer = 0;
    return count;
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int vsprintf(char *buffer, const char *format, va_list arguments) {
    return vsnprintf(buffer, SIZE_MAX, format, arguments);
}

int printf(const char *format, ...) { RETURN_WITH_ARGUMENTS(vfprintf, stdout); }
int fprintf(FILE *file, const char *format, ...) { RETURN_WITH_ARGUMENTS(vfprintf, file); }
int sprintf(char *buffer, const char *format, ...) { RETURN_WITH_ARGUMENTS(vsprintf, buffer); }
int snprintf(char *buffer, size_t size, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(vsnprintf, buffer, size);
}
