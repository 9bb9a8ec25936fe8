/* The mathematics that the system does not supply. None of it sets errno. */
#include "internal.h"
#include <float.h>
#include <math.h>

#define SIGN_BIT (1ULL << 63)
/* From here up, every double is a whole number, and adding 1 to its square changes nothing. */
#define ALL_WHOLE 0x1p52

static uint64_t bits_of(double x) { return (union double_bits){.value = x}.bits; }
static double from_bits(uint64_t bits) { return (union double_bits){.bits = bits}.value; }
static int biased_exponent(double x) { return bits_of(x) >> FRACTION_BITS & EXPONENT_MASK; }
static double power_of_two(int n) {
    return from_bits((uint64_t)(n + EXPONENT_BIAS) << FRACTION_BITS);
}

int __signbit(double x) { return bits_of(x) >> 63; }

int __classify(double x, int was_float) {
    if (biased_exponent(x) == EXPONENT_MASK)
        return bits_of(x) & FRACTION_MASK ? FP_NAN : FP_INFINITE;
    if (bits_of(x) << 1 == 0) return FP_ZERO;
    return biased_exponent(x) < EXPONENT_BIAS - 1 + (was_float ? FLT_MIN_EXP : DBL_MIN_EXP)
               ? FP_SUBNORMAL
               : FP_NORMAL;
}

double copysign(double x, double sign) {
    return from_bits((bits_of(x) & ~SIGN_BIT) | (bits_of(sign) & SIGN_BIT));
}
double fmin(double x, double y) { return x < y || y != y ? x : y; }
double fmax(double x, double y) { return x > y || y != y ? x : y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }

double nan(const char *payload) {
    (void)payload;
    return NAN;
}

double frexp(double x, int *exponent) {
    *exponent = 0;
    if (x == 0 || !isfinite(x)) return x;
    if (biased_exponent(x) == 0) {
        x *= 0x1p64;
        *exponent = -64;
    }
    int excess = biased_exponent(x) - (EXPONENT_BIAS - 1);
    *exponent += excess;
    return from_bits(bits_of(x) - ((uint64_t)excess << FRACTION_BITS));
}

/* The first product is exact, so the result is rounded once. */
double ldexp(double x, int exponent) {
    enum { REACH = 2000 };
    int own;
    x = frexp(x, &own);
    exponent = exponent > REACH - own ? REACH : exponent < -REACH - own ? -REACH : exponent + own;
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

double scalbn(double x, int exponent) { return ldexp(x, exponent); }

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - *whole, x);
}

double nextafter(double x, double toward) {
    if (x != x || toward != toward || x == toward) return x != x ? x : toward;
    if (x == 0) return copysign(DBL_TRUE_MIN, toward);
    return from_bits((x < toward) == (x > 0) ? bits_of(x) + 1 : bits_of(x) - 1);
}

double rint(double x) {
    return fabs(x) < ALL_WHOLE ? copysign(fabs(x) + ALL_WHOLE - ALL_WHOLE, x) : x;
}
double nearbyint(double x) { return rint(x); }
long lrint(double x) { return (long)rint(x); }
long lround(double x) { return (long)round(x); }
long long llrint(double x) { return (long long)rint(x); }
long long llround(double x) { return (long long)round(x); }

double remainder(double x, double y) {
    y = fabs(y);
    double rest = fmod(fabs(x), 2 * y);
    if (rest > y - rest) {
        rest -= y;
        if (rest >= y - rest) rest -= y;
    }
    return signbit(x) ? -rest : rest;
}

double exp2(double x) { return pow(2, x); }

/* In these two, the error of rounding `u` cancels in the quotient (Kahan). */
double log1p(double x) {
    double u = 1 + x;
    return u == 1 ? x : x > ALL_WHOLE ? log(x) : log(u) * (x / (u - 1));
}

double expm1(double x) {
    double u = exp(x);
    return u == 1 ? x : fabs(x) > 1 ? u - 1 : (u - 1) * (x / log(u));
}

double asinh(double x) {
    double a = fabs(x);
    return copysign(a > ALL_WHOLE ? log(a) + M_LN2 : log1p(a + a * a / (1 + sqrt(a * a + 1))), x);
}

double acosh(double x) {
    return x < 1 ? NAN : x > ALL_WHOLE ? log(x) + M_LN2 : log1p(x - 1 + sqrt((x - 1) * (x + 1)));
}
double atanh(double x) { return copysign(log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x); }
