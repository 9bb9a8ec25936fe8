#include "common.h"

int main(void) {
    for (size_t align = 8; align <= 4096; align *= 2) {
        void *one = NULL, *volatile other = aligned_alloc(align, align * 2);
        int error = posix_memalign(&one, align, 5);
        printf("%d: %d %d", (int)align, error, (int)(((uintptr_t)one | (uintptr_t)other) % align));
        one = realloc(strcpy(one, "four"), 3000);
        printf(" %s\n", (char *)one);
        free(one);
        free(other);
    }
    SHOW_ERROR(posix_memalign(&(void *){0}, 24, 8));
    char *start = sbrk(0);
    SHOW(sbrk(64) == start && sbrk(-64) == start + 64);
    SHOW(getpagesize() >= 4096);
}
