#include "common.h"

int main(void) {
    double values[] = {0, -0.0, 1, 0.1, -2.75, 1234.5678, 1e-7, 6.02e13};
    for (int at = 0; at < COUNT(values); at++) {
        double it = values[at];
        printf("%.2f|%12.3f|%e|%.3E|%g|%-+10.1f|\n", it, it, it, it, it, it);
    }
    printf("%f %f %g\n", INFINITY, -INFINITY, 1e300);
}
