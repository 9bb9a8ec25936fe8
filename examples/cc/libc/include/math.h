#ifndef _FREECC_MATH_H
#define _FREECC_MATH_H
typedef float float_t;
typedef double double_t;
#define HUGE_VAL (1.0 / 0.0)
#define HUGE_VALF (1.0F / 0.0F)
#define INFINITY (1.0F / 0.0F)
#define NAN (0.0F / 0.0F)
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT2 1.41421356237309504880
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

int __classify(double, int), __signbit(double);
#define fpclassify(x) __classify(x, sizeof(x) == sizeof(float))
#define isnan(x) (fpclassify(x) == FP_NAN)
#define isinf(x) (fpclassify(x) == FP_INFINITE)
#define isfinite(x) (fpclassify(x) > FP_INFINITE)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define signbit(x) __signbit(x)

typedef double __unary(double), __binary(double, double);
typedef float __unaryf(float), __binaryf(float, float);
__unary sqrt, cbrt, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, exp;
__unary exp2, expm1, log, log2, log10, log1p, floor, ceil, trunc, round, rint, nearbyint, fabs;
__binary atan2, pow, fmod, hypot, fmin, fmax, fdim, copysign, remainder, nextafter;
__unaryf sqrtf, cbrtf, sinf, cosf, tanf, asinf, acosf, atanf, sinhf, coshf, tanhf, asinhf;
__unaryf acoshf, atanhf, expf, exp2f, expm1f, logf, log2f, log10f, log1pf, floorf, ceilf, truncf;
__unaryf roundf, rintf, nearbyintf, fabsf;
__binaryf atan2f, powf, fmodf, hypotf, fminf, fmaxf, fdimf, copysignf, remainderf;
double frexp(double, int *), ldexp(double, int), scalbn(double, int), modf(double, double *);
float frexpf(float, int *), ldexpf(float, int), modff(float, float *);
double nan(const char *);
long lround(double), lrint(double);
long long llround(double), llrint(double);
#endif
