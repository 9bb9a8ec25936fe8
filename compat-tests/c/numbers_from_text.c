#include "common.h"

int main(void) {
    char *rest;
    SHOW(strtol("  -0x7fz", &rest, 0));
    puts(rest);
    SHOW(strtoll("zz", NULL, 36));
    SHOW(strtoll("99999999999999999999", NULL, 10) == LLONG_MAX && errno == ERANGE);
    printf("%.12g %.6g %d\n", strtod("3.14159265358979e2", NULL), atof("-.5e-3"), atoi("12ab"));
    volatile long long big = -1234567890123456789;
    printf("%lld %lld %g\n", big / 1000003, big % 1000003, (double)big);
}
