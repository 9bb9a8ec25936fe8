#include "common.h"

static void leave_early(intptr_t value) { pthread_exit((void *)value); }

static void *square(void *argument) {
    intptr_t number = (intptr_t)argument;
    if (number % 2) leave_early(-number);
    return (void *)(number * number);
}

int main(void) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    SHOW_ERROR(pthread_attr_setstacksize(&attributes, 1));
    SHOW_ERROR(pthread_attr_setstacksize(&attributes, 32768));
    /* More stacks than a Pico has room for, unless each is freed. */
    for (intptr_t number = 0; number < 20; number++) {
        pthread_t thread;
        void *value = NULL;
        if (!pthread_create(&thread, &attributes, square, (void *)number))
            pthread_join(thread, &value);
        printf("%d ", (int)(intptr_t)value);
    }
    SHOW_ERROR(pthread_join(pthread_self(), NULL));
}
