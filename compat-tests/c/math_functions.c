#include "common.h"

int main(void) {
    for (volatile double x = 0.25; x < 20; x *= 3) {
        printf("%.10f %.10f %.10f %.10f ", sin(x), cos(x), atan2(x, 2), log(x));
        printf("%.10g %.10g %.10g %.10g ", exp(x), pow(x, 2.5), cbrt(x), hypot(x, 3));
        printf("%.10g %.10g %.4f %.4f\n", tgamma(x), erf(x), sqrtf(x), tanhf(x));
    }
}
