#include "common.h"

int main(void) {
    volatile double values[] = {-2.5, -0.4, 0.5, 1.5, 2.5, 1e9 + 0.75}, zero = 0;
    for (int at = 0; at < COUNT(values); at++) {
        double x = values[at], whole;
        int exponent;
        double part = modf(x, &whole), mantissa = frexp(x, &exponent);
        printf("%g %g %g %g %g %ld ", floor(x), ceil(x), round(x), rint(x), trunc(x), lround(x));
        printf("%g %g %g %g %d\n", fmod(x, 0.75), whole, part, mantissa, exponent);
    }
    SHOW(isnan(sqrt(zero - 1)) && isinf(1 / zero) && signbit(copysign(1, -zero)));
}
