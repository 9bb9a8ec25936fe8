#include "common.h"

#include <inttypes.h>

int main(void) {
    int values[] = {0, 1, -1, 42, -98765, INT_MAX, INT_MIN};
    for (int at = 0; at < COUNT(values); at++) {
        int it = values[at];
        printf("%d|%8d|%-8d|%08d|%+d|%.5d|%u|%#x|%#o|%*d\n", it, it, it, it, it, it, it, it, it, 12,
               it);
    }
    printf("%lld %llu %" PRId64 " %" PRIx32 "\n", LLONG_MIN, ULLONG_MAX, INT64_MAX, UINT32_MAX);
    printf("%hd %c%c %%\n", (short)-5, 'o', 'k');
}
