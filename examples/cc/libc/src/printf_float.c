/* printf's floating conversions, exact to any precision. */
#include "internal.h"

/* Digits in either base, and how to lay them out. */
struct layout {
    const char *prefix;
    /* How many of the number's digits come before the point; the rest are zeros. */
    int point, places;
    /* The exponent's letter or 0, its value and its least number of digits. */
    char letter;
    int exponent, exponent_digits;
};

static void emit_number(struct sink *sink, const struct conversion *c, const struct decimal *number,
                        const struct layout *layout) {
    char tail[8], *end = tail + sizeof tail, *first = end;
    int lower = c->letter & 0x20;
    if (layout->letter) {
        int rest = layout->exponent < 0 ? -layout->exponent : layout->exponent;
        for (; rest > 0 || end - first < layout->exponent_digits; rest /= 10)
            *--first = '0' + rest % 10;
        *--first = layout->exponent < 0 ? '-' : '+';
        *--first = layout->letter | lower;
    }
    int whole = layout->point > 0 ? layout->point : 1,
        has_point = layout->places > 0 || c->alternate;
    int after =
        __start_field(sink, c, layout->prefix, whole + has_point + layout->places + (end - first));
    for (int i = layout->point - whole; i < layout->point + layout->places; i++) {
        int digit = i >= 0 && i < number->count ? number->digits[i] : 0;
        __repeat(sink, digit < 10 ? '0' + digit : ('A' | lower) + digit - 10, 1);
        __repeat(sink, '.', has_point && i + 1 == layout->point);
    }
    __emit(sink, first, end - first);
    __repeat(sink, ' ', after);
}

/* `significand` has its point after bit 52. */
static void lay_out_hexadecimal(const struct conversion *c, uint64_t significand, int exponent,
                                struct decimal *number, struct layout *layout) {
    enum { PLACES = FRACTION_BITS / 4 };
    int places = c->precision;
    if (places < 0) {
        for (places = 0; significand << 4 * places & FRACTION_MASK;) places++;
    } else if (places < PLACES) {
        uint64_t unit = 1ULL << 4 * (PLACES - places);
        significand += unit / 2 - 1 + ((significand & unit) != 0);
    }
    number->count = PLACES + 1;
    for (int i = 0; i <= PLACES; i++) number->digits[i] = significand >> 4 * (PLACES - i) & 0xf;
    *layout = (struct layout){c->letter == 'a' ? "0x" : "0X", 1, places, 'P', exponent, 1};
}

static void lay_out_decimal(const struct conversion *c, uint64_t significand, int exponent,
                            struct decimal *number, struct layout *layout) {
    enum { HALF = 8, SCALE = 100000000 };
    int style = c->letter | 0x20, places = c->precision < 0 ? 6 : c->precision;
    /* Sixteen digits hold any significand. Halving drops the leading zeros. */
    number->count = number->point = 2 * HALF;
    number->inexact = 0;
    uint32_t halves[2] = {(uint32_t)(significand / SCALE), (uint32_t)(significand % SCALE)};
    for (int i = 2 * HALF - 1; i >= 0; halves[i-- / HALF] /= 10)
        number->digits[i] = halves[i / HALF] % 10;
    __decimal_shift(number, -1);
    __decimal_shift(number, exponent - FRACTION_BITS + 1);
    if (style == 'g' && places > 0) places--;
    __decimal_round(number, places + (style == 'f' ? number->point : 1));
    if (number->count == 0) number->point = 1;
    int power = number->point - 1,
        fixed = style == 'f' || (style == 'g' && power >= -4 && power <= places);
    *layout = (struct layout){"", fixed ? number->point : 1, places, fixed ? 0 : 'E', power, 2};
    if (style == 'g')
        layout->places = (c->alternate                    ? places + 1
                          : number->count > layout->point ? number->count
                                                          : layout->point) -
                         layout->point;
}

void __format_double(struct sink *sink, struct conversion *c, double value) {
    uint64_t bits = (union double_bits){value}.bits, significand = bits & FRACTION_MASK;
    int biased = bits >> FRACTION_BITS & EXPONENT_MASK;
    if (bits >> 63) c->sign = '-';
    if (biased == EXPONENT_MASK) {
        c->zero = 0;
        const char *name =
            c->letter & 0x20 ? (significand ? "nan" : "inf") : (significand ? "NAN" : "INF");
        __repeat(sink, ' ', __start_field(sink, c, name, 0));
        return;
    }
    if (biased > 0) significand |= FRACTION_MASK + 1;
    int exponent = significand == 0 ? 0 : (biased > 0 ? biased : 1) - EXPONENT_BIAS;
    struct decimal number;
    struct layout layout;
    if ((c->letter | 0x20) == 'a') lay_out_hexadecimal(c, significand, exponent, &number, &layout);
    else lay_out_decimal(c, significand, exponent, &number, &layout);
    emit_number(sink, c, &number, &layout);
}
