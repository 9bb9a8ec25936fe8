/* The float functions, which round the double ones' results. */
#include <math.h>

#define UNARY(name)                                                                                \
    float name##f(float x) { return (float)name(x); }
#define BINARY(name)                                                                               \
    float name##f(float x, float y) { return (float)name(x, y); }

UNARY(sqrt)
UNARY(cbrt)
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(atan)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)
UNARY(asinh)
UNARY(acosh)
UNARY(atanh)
UNARY(exp)
UNARY(exp2)
UNARY(expm1)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
UNARY(floor)
UNARY(ceil)
UNARY(trunc)
UNARY(round)
UNARY(rint)
UNARY(nearbyint)
UNARY(fabs)
BINARY(atan2)
BINARY(pow)
BINARY(fmod)
BINARY(hypot)
BINARY(fmin)
BINARY(fmax)
BINARY(fdim)
BINARY(copysign)
BINARY(remainder)

float frexpf(float x, int *exponent) { return (float)frexp(x, exponent); }
float ldexpf(float x, int exponent) { return (float)ldexp(x, exponent); }

float modff(float x, float *whole) {
    double wide;
    float fraction = (float)modf(x, &wide);
    *whole = (float)wide;
    return fraction;
}
