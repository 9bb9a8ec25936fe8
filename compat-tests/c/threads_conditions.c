#include "common.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int turn;

static void *take_turns(void *number) {
    pthread_mutex_lock(&mutex);
    for (int round = 0; round < 5; round++) {
        while (turn % 4 != 3 - (intptr_t)number) pthread_cond_wait(&changed, &mutex);
        printf("%d:%d ", turn++, (int)(intptr_t)number);
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&mutex);
    return NULL;
}

int main(void) {
    on_four_threads(take_turns);
    long long due = micros(CLOCK_REALTIME) + 20000;
    struct timespec deadline = {due / 1000000, due % 1000000 * 1000};
    pthread_mutex_lock(&mutex);
    SHOW_ERROR(pthread_cond_timedwait(&changed, &mutex, &deadline));
    SHOW(micros(CLOCK_REALTIME) >= due);
    SHOW_ERROR(pthread_cond_destroy(&changed));
}
