#include "common.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static volatile int total;

static void *add(void *argument) {
    for (int step = 0; step < 200; step++) {
        pthread_mutex_lock(&mutex);
        int seen = total;
        if (step % 7 == 0) sched_yield();
        total = seen + 1;
        pthread_mutex_unlock(&mutex);
    }
    return argument;
}

int main(void) {
    on_four_threads(add);
    SHOW(total);
    int types[] = {PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK};
    for (int at = 0; at < COUNT(types); at++) {
        pthread_mutexattr_t attributes;
        pthread_mutexattr_init(&attributes);
        pthread_mutexattr_settype(&attributes, types[at]);
        pthread_mutex_init(&mutex, &attributes);
        for (int time = 0; time < 2; time++) SHOW_ERROR(pthread_mutex_lock(&mutex));
        SHOW_ERROR(pthread_mutex_trylock(&mutex));
        for (int time = 0; time < 4; time++) SHOW_ERROR(pthread_mutex_unlock(&mutex));
    }
}
