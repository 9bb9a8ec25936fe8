/* The scanf family (C99 7.19.6.2). */
#include "internal.h"
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* A longer number does not match. */
enum { MAX_NUMBER = 400 };

/* A file, or else a string, and the field that is being read from it. */
struct source {
    FILE *file;
    const char *text;
    int count, width, length;
    char field[MAX_NUMBER + 1];
};

static int peek(struct source *in) {
    if (in->width == 0) return EOF;
    return in->file    ? ungetc(fgetc(in->file), in->file)
           : *in->text ? (unsigned char)*in->text
                       : EOF;
}

static int take(struct source *in) {
    in->count++;
    in->width--;
    return in->file ? fgetc(in->file) : *in->text++;
}

static void skip_space(struct source *in) {
    while (isspace(peek(in))) take(in);
}

/* Adds the next character to the field if, in lower case, it is one of `set`. */
static int accept(struct source *in, const char *set) {
    int c = peek(in);
    if (c <= 0 || !strchr(set, tolower(c)) || in->length == MAX_NUMBER) return 0;
    in->field[in->length++] = take(in);
    return 1;
}

static void accept_digits(struct source *in, int base) {
    while (accept(in, &"fedcba9876543210"[16 - base])) continue;
}

static void accept_word(struct source *in, const char *word) {
    while (*word && accept(in, (char[2]){*word++})) continue;
}

static int scan_number(struct source *in, char letter, int size, void *to) {
    int floating = strchr("aefg", letter) != NULL;
    int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'x' || letter == 'p' ? 16 : 10;
    in->length = 0;
    accept(in, "+-");
    if (floating && accept(in, "i")) {
        accept_word(in, "nfinity");
    } else if (floating && accept(in, "n")) {
        accept_word(in, "an");
    } else {
        int zero = accept(in, "0");
        if (zero && (floating || base % 16 == 0) && accept(in, "x")) base = 16;
        if (base == 0) base = zero ? 8 : 10;
        accept_digits(in, base);
        if (floating && accept(in, ".")) accept_digits(in, base);
        if (floating && accept(in, base == 16 ? "p" : "e")) {
            accept(in, "+-");
            accept_digits(in, 10);
        }
    }
    in->field[in->length] = 0;
    char *end;
    union {
        long long integer;
        double wide;
        float narrow;
    } value = {0};
    if (!floating)
        value.integer = strchr("di", letter) ? strtoll(in->field, &end, base)
                                             : (long long)strtoull(in->field, &end, base);
    else if (size) value.wide = strtod(in->field, &end);
    else value.narrow = strtof(in->field, &end);
    if (end == in->field || in->length == MAX_NUMBER) return 0;
    if (to) __store_integer(to, floating && size ? 8 : size, value.integer);
    return 1;
}

/* Whether `c` is in the set from `first` to `end`, which is written as between brackets. */
static int in_set(int c, const char *first, const char *end) {
    int negated = *first == '^';
    for (const char *at = first + negated; at < end; at++) {
        int low = (unsigned char)*at;
        if (at + 2 < end && at[1] == '-') at += 2;
        if (c >= low && c <= (unsigned char)*at) return !negated;
    }
    return negated;
}

static int scan_text(struct source *in, char letter, const char **format, char *to) {
    const char *set = *format;
    if (letter == '[') {
        const char *first = set + (*set == '^'), *close = *first ? strchr(first + 1, ']') : NULL;
        if (!close) return 0;
        *format = close + 1;
    }
    int start = in->count;
    for (int c; (c = peek(in)) != EOF &&
                (letter == 'c' || (letter == 's' ? !isspace(c) : in_set(c, set, *format - 1)));) {
        take(in);
        if (to) *to++ = c;
    }
    if (in->count == start) return 0;
    if (to && letter != 'c') *to = 0;
    return 1;
}

static int scan(struct source *in, const char *format, va_list arguments) {
    int assigned = 0;
    while (*format) {
        in->width = INT_MAX;
        char letter = *format++;
        if (isspace(letter)) {
            skip_space(in);
        } else if (letter != '%' || *format == '%') {
            if (letter == '%') skip_space(in), format++;
            if (peek(in) != (unsigned char)letter)
                return peek(in) == EOF && !assigned ? EOF : assigned;
            take(in);
        } else {
            void *to = *format == '*' ? (format++, NULL) : va_arg(arguments, void *);
            int width = 0;
            while (isdigit(*format)) width = width * 10 + (*format++ - '0');
            int size = __length_modifier(&format);
            letter = tolower(*format++);
            if (letter == 'n') {
                if (to) __store_integer(to, size, in->count);
                continue;
            }
            if (letter != 'c' && letter != '[') skip_space(in);
            if (peek(in) == EOF) return assigned ? assigned : EOF;
            in->width = width ? width : letter == 'c' ? 1 : INT_MAX;
            if (!letter || !(strchr("cs[", letter) ? scan_text(in, letter, &format, to)
                                                   : scan_number(in, letter, size, to)))
                break;
            assigned += to != NULL;
        }
    }
    return assigned;
}

int vfscanf(FILE *file, const char *format, va_list arguments) {
    return scan(&(struct source){.file = file}, format, arguments);
}
int vsscanf(const char *text, const char *format, va_list arguments) {
    return scan(&(struct source){.text = text}, format, arguments);
}
int vscanf(const char *format, va_list arguments) { return vfscanf(stdin, format, arguments); }

int scanf(const char *format, ...) { RETURN_WITH_ARGUMENTS(vfscanf, stdin); }
int fscanf(FILE *file, const char *format, ...) { RETURN_WITH_ARGUMENTS(vfscanf, file); }
int sscanf(const char *text, const char *format, ...) { RETURN_WITH_ARGUMENTS(vsscanf, text); }
