/* Floating numbers from text, correctly rounded. */
#include "internal.h"
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An exponent beyond this has overflowed or underflowed whatever the digits are. */
#define MAX_EXPONENT 100000000

/* Takes an exponent that starts with `letter`, if there is one. */
static int exponent_part(const char **text, char letter) {
    const char *at = *text;
    if ((*at++ | 0x20) != letter) return 0;
    int negative = *at == '-', value = 0;
    for (at += negative || *at == '+'; isdigit(*at); *text = ++at)
        if (value < MAX_EXPONENT) value = value * 10 + (*at - '0');
    return negative ? -value : value;
}

static int starts_number(const char *text, int base) {
    return __digit_value(text[*text == '.']) < base;
}

/* Reads digits and a point into `number`, in any base. */
static const char *significand(const char *at, int base, struct decimal *number) {
    number->count = number->point = number->inexact = 0;
    for (int after_point = 0;; at++) {
        int digit = __digit_value(*at);
        if (*at == '.' && !after_point) after_point = 1;
        else if (digit >= base) return at;
        else if (digit == 0 && number->count == 0) number->point -= after_point;
        else {
            if (number->count < DECIMAL_DIGITS) number->digits[number->count++] = digit;
            else number->inexact |= digit;
            number->point += !after_point;
        }
    }
}

/* The first `count` digits as an integer. Any that follow make the number inexact. */
static uint64_t leading_digits(struct decimal *number, int count, int base) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value = value * base + (i < number->count ? number->digits[i] : 0);
    for (int i = count; i < number->count; i++) number->inexact |= number->digits[i];
    return value;
}

/* Scales a decimal to an integer of 56 bits or more, and gives the power of two that undoes it. */
static int normalise(struct decimal *number) {
    int exponent = 0;
    if (number->point > 400 || number->point < -400) return number->point > 0 ? 2000 : -2000;
    while (number->point < 18 || number->point > 19) {
        int bits = 3 * (18 - number->point);
        __decimal_shift(number, bits);
        exponent -= bits;
    }
    return exponent;
}

/* bits * 2^exponent, rounded to nearest-even in a format with these parameters. */
static double rounded(uint64_t bits, int exponent, int inexact, int digits, int min_exponent) {
    uint64_t half = 0;
    for (; bits >> digits || (exponent < min_exponent - digits && (bits | half)); exponent++) {
        inexact |= half != 0;
        half = bits & 1;
        bits >>= 1;
    }
    if (!(bits >> (digits - 1)) && (inexact || half)) errno = ERANGE;
    return ldexp((double)(bits + (half && (inexact || bits & 1))), exponent);
}

/* Reads a number that has no sign. If there is none, `*text` stays as it is. */
static double magnitude(const char **text, int digits, int min_exponent) {
    const char *at = *text;
    if (strncasecmp(at, "inf", 3) == 0) {
        *text += strncasecmp(at, "infinity", 8) == 0 ? 8 : 3;
        return HUGE_VAL;
    }
    if (strncasecmp(at, "nan", 3) == 0) {
        *text = at += 3;
        if (*at == '(') {
            do at++;
            while (isalnum(*at) || *at == '_');
            if (*at == ')') *text = at + 1;
        }
        return NAN;
    }
    if (!starts_number(at, 10)) return 0;
    struct decimal number;
    int base = at[0] == '0' && (at[1] | 0x20) == 'x' && starts_number(at + 2, 16) ? 16 : 10;
    *text = significand(base == 16 ? at + 2 : at, base, &number);
    int exponent = exponent_part(text, base == 16 ? 'p' : 'e'), count = 16;
    if (number.count == 0) return 0;
    if (base == 16) {
        exponent += 4 * (number.point - count);
    } else {
        number.point += exponent;
        exponent = normalise(&number);
        count = number.point == 19 ? 19 : 18;
    }
    uint64_t bits = leading_digits(&number, count, base);
    double value = rounded(bits, exponent, number.inexact, digits, min_exponent);
    if (value > (digits == FLT_MANT_DIG ? FLT_MAX : DBL_MAX)) errno = ERANGE;
    return value;
}

static double parse(const char *text, char **end, int digits, int min_exponent) {
    const char *start = text;
    while (isspace(*start)) start++;
    int negative = *start == '-';
    const char *at = start += negative || *start == '+';
    double value = magnitude(&at, digits, min_exponent);
    if (end) *end = (char *)(at == start ? text : at);
    return negative && at != start ? -value : value;
}

double strtod(const char *text, char **end) { return parse(text, end, DBL_MANT_DIG, DBL_MIN_EXP); }
float strtof(const char *text, char **end) {
    return (float)parse(text, end, FLT_MANT_DIG, FLT_MIN_EXP);
}
long double strtold(const char *text, char **end) { return strtod(text, end); }
double atof(const char *text) { return strtod(text, NULL); }
