#include "common.h"

/* Nothing here yields, and each thread runs for several turns. */
static FILE *shared;
static int spoilt[4];

static void *work(void *argument) {
    int number = (intptr_t)argument, lines = 0;
    uint32_t state = number;
    for (long long end = micros(CLOCK_MONOTONIC) + 60000;
         lines < 20 || micros(CLOCK_MONOTONIC) < end;) {
        int size = 8 + next_random(&state) % 200;
        char *block = memset(malloc(size), number, size);
        if (lines++ < 2000) fprintf(shared, "%d %40.3f %d\n", number, number + 0.125, number);
        spoilt[number] += block[0] != number || block[size - 1] != number;
        free(block);
    }
    for (int line = 0; line < 20; line++)
        printf("%s %.1f %s\n", "every line", 1.5, "comes out whole");
    return NULL;
}

int main(void) {
    int first, last, torn = 0;
    double middle;
    shared = fopen("shared", "w+");
    on_four_threads(work);
    rewind(shared);
    while (fscanf(shared, "%d %lf %d", &first, &middle, &last) == 3)
        torn += first != last || middle != first + 0.125;
    SHOW(torn + !feof(shared));
    SHOW(spoilt[0] + spoilt[1] + spoilt[2] + spoilt[3]);
}
