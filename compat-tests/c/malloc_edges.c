#include "common.h"

#include <malloc.h>

int main(void) {
    volatile size_t huge = SIZE_MAX - 8;
    char *kept = strdup("kept"), *volatile dirty = memset(malloc(200), 1, 200);
    free(dirty);
    char *volatile clean = calloc(50, 4);
    SHOW(memchr(clean, 1, 200) == NULL);
    SHOW(malloc_usable_size(clean) >= 200);
    SHOW_POINTER(dirty = malloc(0));
    SHOW_POINTER(dirty = malloc(huge));
    SHOW_POINTER(dirty = calloc(huge / 2, 4));
    if (!realloc(kept, huge)) printf("%s after %s\n", kept, error_name(errno));
    free(NULL);
}
