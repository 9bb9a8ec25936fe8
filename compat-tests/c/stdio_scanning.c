#include "common.h"

int main(void) {
    int day, year, used;
    unsigned hex;
    char month[8], word[16];
    double real;
    SHOW(sscanf("17 March 1999", "%d %7s %d", &day, month, &year));
    printf("%d %s %d\n", day, month, year);
    SHOW(sscanf("0x1f,abc9 -2.5e3!", "%x,%15[a-z]%*d %lf%n", &hex, word, &real, &used));
    printf("%u %s %.1f %d\n", hex, word, real, used);
    SHOW(sscanf("nothing", "%d", &day));
}
