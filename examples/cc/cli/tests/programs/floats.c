#include <float.h>
#include <math.h>
#include <stdio.h>
//// float_rounds_each_step
int main(void) {
    float f = 0; double d = 0;
    for (int i = 0; i < 1000; i++) f += 0.1f, d += 0.1f;
    printf("%.9g %.17g %d\n", f, d, 0.1f == 0.1);
}
//// integers_to_floating
int main(void) {
    unsigned long long v[] = {0, 16777217, 0x80000001, 0xffffffff, 9007199254740993, 0x8000008000000001, -1ULL};
    for (int i = 0; i < 7; i++) printf("%a %a %a %a %a %a\n", (float)v[i], (double)v[i], (double)(long long)v[i], (float)(unsigned)v[i], (double)(unsigned)v[i], (float)(int)v[i]);
}
//// floating_to_integers
int main(void) {
    volatile double a = -2.9, b = 4e9, c = 1.5e19, d = -9e18; volatile float f = 200.7f, g = 3e9f, h = 1e19f;
    printf("%d %u %llu %lld %d %d\n", (int)a, (unsigned)b, (unsigned long long)c, (long long)d, (signed char)a, (unsigned char)f);
    printf("%u %llu %lld %d\n", (unsigned)g, (unsigned long long)h, (long long)g, (short)-f);
}
//// nan_compares_false
int main(void) {
    volatile double zero = 0; double n = zero / zero, one = 1; float f = n;
    printf("%d %d %d %d %d %d %d %d\n", n < one, n <= one, n > one, n >= one, n == n, n != n, !n, f == f);
    if (n < one) puts("less"); else if (!(n >= one)) puts("unordered");
    while (n) { puts("true"); break; }
}
//// negative_zero
int main(void) {
    volatile double z = 0; double m = -z;
    printf("%g %g %g %g %d %g %g\n", m, 1 / m, m + 0, m * -1, m == z, 0 - z, m - 0);
    static double folded = -0.0; printf("%g %d\n", folded, !folded);
}
//// infinities_and_subnormals
int main(void) {
    double big = DBL_MAX, small = DBL_MIN; int steps = 0; float f = FLT_MIN;
    for (; small > 0; small /= 2) steps++;
    printf("%f %f %d %g %g\n", big * 2, -big - big, steps, f / 1024, (float)(big / 1e200));
}
//// hexadecimal_literals
int main(void) {
    printf("%g %g %g %a\n", 0x1p4, 0x.8p1, 0xa.bp-2f, 0x1.fffffffffffff8p0);
    printf("%a %a %a %a\n", 0x1.000001p0f, 0x1.0000011p0f, 0x1p-1074, 0x1.8p-1074);
}
//// decimal_literals_round_correctly
int main(void) {
    printf("%a %a %a %a\n", 1e23, 8.5e-324, 9007199254740993., .1e-1);
    printf("%a %a %a %g\n", 1.00000005960464478f, 3.4028235e38f, 1.E+2, 09.5);
}
//// machine_epsilon
int main(void) {
    double e = 1; float f = 1;
    while (1 + e / 2 > 1) e /= 2;
    while (1 + f / 2 > 1) f /= 2;
    printf("%d %d %d %d\n", e == DBL_EPSILON, f == FLT_EPSILON, DBL_DIG, FLT_MAX_EXP);
}
//// kahan_summation
int main(void) {
    float plain = 0, sum = 0, lost = 0;
    for (int i = 1; i <= 5000; i++) {
        float term = 1.0f / i, y = term - lost, t = sum + y;
        plain += term; lost = t - sum - y; sum = t;
    }
    printf("%.8f %.8f\n", plain, sum);
}
//// newton_cube_root
static double root(double a) { double x = a; for (int i = 0; i < 60; i++) x -= (x * x * x - a) / (3 * x * x); return x; }
int main(void) { printf("%.15g %.15g %.15g\n", root(27), root(2), root(1e-6)); }
//// simpson_integral
static double bell(double x) { return 4 / (1 + x * x); }
static double simpson(double f(double), double a, double b, int n) {
    double h = (b - a) / n, s = f(a) + f(b);
    for (int i = 1; i < n; i++) s += f(a + i * h) * (i % 2 ? 4 : 2);
    return s * h / 3;
}
int main(void) { printf("%.12f %.9f\n", simpson(bell, 0, 1, 100), simpson(sin, 0, M_PI, 50)); }
//// mandelbrot_picture
int main(void) {
    for (double y = -1; y <= 1; y += 0.25, putchar('\n'))
        for (double x = -2; x < 0.6; x += 0.1) {
            double a = 0, b = 0; int n = 0;
            for (; n < 27 && a * a + b * b < 4; n++) { double t = a * a - b * b + x; b = 2 * a * b + y; a = t; }
            putchar(" .:-=+*#%@"[n / 3]);
        }
}
//// gaussian_elimination
int main(void) {
    double m[3][4] = {{2, 1, -1, 8}, {-3, -1, 2, -11}, {-2, 1, 2, -3}};
    for (int p = 0; p < 3; p++)
        for (int r = 0; r < 3; r++)
            if (r != p) { double k = m[r][p] / m[p][p]; for (int c = 0; c < 4; c++) m[r][c] -= k * m[p][c]; }
    for (int r = 0; r < 3; r++) printf("%.6f\n", m[r][3] / m[r][r]);
}
//// runge_kutta_pendulum
typedef struct { double angle, speed; } state;
static state slope(state s) { return (state){s.speed, -9.81 * sin(s.angle)}; }
static state move(state s, state d, double h) { return (state){s.angle + h * d.angle, s.speed + h * d.speed}; }
int main(void) {
    state s = {1, 0}; const double h = 0.02;
    for (int i = 0; i < 100; i++) {
        state a = slope(s), b = slope(move(s, a, h / 2)), c = slope(move(s, b, h / 2)), d = slope(move(s, c, h));
        s = move(move(move(move(s, a, h / 6), b, h / 3), c, h / 3), d, h / 6);
    }
    printf("%.8f %.8f\n", s.angle, s.speed);
}
//// fourier_transform
typedef struct { double re, im; } complex;
static void fft(complex *out, const complex *in, int n, int stride) {
    if (n == 1) { *out = *in; return; }
    fft(out, in, n / 2, 2 * stride); fft(out + n / 2, in + stride, n / 2, 2 * stride);
    for (int k = 0; k < n / 2; k++) {
        double c = cos(-2 * M_PI * k / n), s = sin(-2 * M_PI * k / n);
        complex e = out[k], o = out[k + n / 2], t = {c * o.re - s * o.im, c * o.im + s * o.re};
        out[k] = (complex){e.re + t.re, e.im + t.im}; out[k + n / 2] = (complex){e.re - t.re, e.im - t.im};
    }
}
int main(void) { complex in[16] = {{1}, {2}, {3}, {5}}, out[16]; fft(out, in, 16, 1); for (int k = 0; k < 9; k++) printf("%.6f\n", hypot(out[k].re, out[k].im)); }
//// least_squares_line
int main(void) {
    const float x[] = {1, 2, 3, 4, 5}, y[] = {2.2f, 4.1f, 6.3f, 7.9f, 10.2f}; double sx = 0, sy = 0, sxx = 0, sxy = 0; enum { N = 5 };
    for (int i = 0; i < N; i++) sx += x[i], sy += y[i], sxx += x[i] * x[i], sxy += x[i] * y[i];
    double slope = (N * sxy - sx * sy) / (N * sxx - sx * sx);
    printf("%.10f %.10f\n", slope, (sy - slope * sx) / N);
}
//// inverse_square_root_by_bits
int main(void) {
    for (float x = 0.5f; x < 100; x *= 3) {
        union { float f; unsigned u; } v = {x};
        v.u = 0x5f3759df - (v.u >> 1);
        printf("%.7f\n", v.f * (1.5f - 0.5f * x * v.f * v.f));
    }
}
//// long_double_arithmetic
static long double mean(long double a, int n, long double b) { return (a + b) / n; }
int main(void) {
    static long double start = -1.25L; long double x = mean(start, 2, 10), third = 1.0L / 3; struct { char c; long double v; } s = {1, 0.1L};
    x *= 2; x++;
    printf("%Lg %.12Lf %d %d %.15g %lld\n", x, third, x > third, !x, (double)s.v, (long long)(x * 1e10L));
    printf("%d %d\n", 1 + LDBL_EPSILON > 1, LDBL_MAX >= DBL_MAX);
}
//// static_floating_initialisers
static double third = 1.0 / 3, from_int = 7 / 2, big = 18446744073709551615ULL; static float narrow = 1e-3 * 3, chosen = 1 > 2 ? 1 : 2.5;
static int cut = 9.99, compared = 0.1 + 0.2 == 0.3; static unsigned long long huge = 1e19;
int main(void) { printf("%a %g %.0f %a %g %d %d %llu\n", third, from_int, big, narrow, chosen, cut, compared, huge); }
//// continued_fraction_of_pi
int main(void) {
    double x = M_PI; long long p = 1, q = 0, pp = 0, qq = 1;
    for (int i = 0; i < 8; i++) {
        long long a = (long long)floor(x), np = a * p + pp, nq = a * q + qq;
        pp = p, qq = q, p = np, q = nq, x = 1 / (x - a);
        printf("%lld/%lld\n", p, q);
    }
}
//// horner_and_bisection
static double polynomial(const double *c, int n, double x) { double y = 0; while (n--) y = y * x + c[n]; return y; }
int main(void) {
    double low = 1, high = 2;
    while (high - low > 1e-13) { double mid = (low + high) / 2; *(polynomial((double[]){-2, -1, 0, 1}, 4, mid) < 0 ? &low : &high) = mid; }
    printf("%.12f\n", low);
}
