#include "common.h"

static void *produce(void *stream) {
    for (int number = 1; number <= 500; number++) fprintf(stream, "%d\n", number);
    fclose(stream);
    return NULL;
}

int main(void) {
    int ends[2], number, sum = 0;
    pthread_t producer;
    SHOW(pipe(ends));
    FILE *reader = fdopen(ends[0], "r");
    pthread_create(&producer, NULL, produce, fdopen(ends[1], "w"));
    while (fscanf(reader, "%d", &number) == 1) sum += number;
    SHOW_ERROR(pthread_join(producer, NULL));
    SHOW(sum);
}
