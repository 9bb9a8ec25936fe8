#include "common.h"

int main(void) {
    char buffer[32], *made;
    volatile size_t room = 8;
    printf("[%10s][%-10s][%.3s][%.*s]\n", "right", "left", "truncate", 2, "star");
    SHOW(snprintf(buffer, room, "%s-%d", "overflowing", 12345));
    puts(buffer);
    SHOW(snprintf(NULL, 0, "%05d", 7));
    SHOW(asprintf(&made, "%s, %d", "on the heap", 3));
    puts(made);
    free(made);
}
