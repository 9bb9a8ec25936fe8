/* Exact decimal numbers, through which printf and strtod convert with no floating arithmetic. */
#include "internal.h"
#include <string.h>

/* Ten times 2^28 fits in 32 bits, and 2^28 has nine digits. */
enum { MAX_STEP = 28, MAX_GROWTH = 9 };

static void tidy(struct decimal *number) {
    for (; number->count > DECIMAL_DIGITS; number->count--)
        number->inexact |= number->digits[number->count - 1];
    while (number->count > 0 && number->digits[number->count - 1] == 0) number->count--;
}

static void multiply(struct decimal *number, int bits) {
    unsigned char *end = number->digits + number->count + MAX_GROWTH, *first = end;
    uint32_t carry = 0;
    for (int i = number->count - 1; i >= 0 || carry > 0; i--) {
        uint32_t sum = carry + (i >= 0 ? (uint32_t)number->digits[i] << bits : 0);
        carry = sum / 10;
        *--first = sum - carry * 10;
    }
    number->point += end - first - number->count;
    number->count = end - first;
    memmove(number->digits, first, number->count);
}

static void divide(struct decimal *number, int bits) {
    uint32_t rest = 0;
    int written = 0;
    for (int i = 0; (i < number->count || rest > 0) && written < DECIMAL_DIGITS; i++) {
        rest = rest * 10 + (i < number->count ? number->digits[i] : 0);
        if (written > 0 || rest >> bits) number->digits[written++] = rest >> bits;
        else number->point--;
        rest &= (1U << bits) - 1;
    }
    number->inexact |= rest > 0;
    number->count = written;
}

void __decimal_shift(struct decimal *number, int bits) {
    tidy(number);
    while (bits != 0 && number->count > 0) {
        int step = bits > MAX_STEP ? MAX_STEP : bits < -MAX_STEP ? -MAX_STEP : bits;
        if (step > 0) multiply(number, step);
        else divide(number, -step);
        tidy(number);
        bits -= step;
    }
}

void __decimal_round(struct decimal *number, int count) {
    if (count >= number->count) return;
    int up = 0;
    if (count >= 0) {
        int tie = number->digits[count] == 5 && count + 1 == number->count && !number->inexact;
        up = tie ? count > 0 && number->digits[count - 1] & 1 : number->digits[count] >= 5;
    }
    number->count = count < 0 ? 0 : count;
    if (up) {
        while (number->count > 0 && number->digits[number->count - 1] == 9) number->count--;
        if (number->count == 0) {
            number->digits[number->count++] = 0;
            number->point++;
        }
        number->digits[number->count - 1]++;
    }
    tidy(number);
}
