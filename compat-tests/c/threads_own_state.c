#include "common.h"

static __thread int counter = 100;
static __thread _Alignas(32) char zeros[40];
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static int makings, results[4], destroyed[4];

static void destroy(void *value) { ++*(int *)value; }

static void make_key(void) {
    usleep(2000);
    makings += 1 + pthread_key_create(&key, destroy);
}

static void *work(void *argument) {
    int number = (intptr_t)argument, right = !zeros[39]++;
    volatile uintptr_t address = (uintptr_t)zeros;
    pthread_once(&once, make_key);
    pthread_setspecific(key, &destroyed[number]);
    for (int step = 0; step < 20; step++) {
        counter += number;
        number % 2 ? close(-1) : nanosleep(&(struct timespec){.tv_nsec = -1}, NULL);
        sched_yield();
        right &= errno == (number % 2 ? EBADF : EINVAL);
    }
    right &= address % 32 == 0 && pthread_getspecific(key) == &destroyed[number];
    results[number] = right ? counter : -1;
    return NULL;
}

int main(void) {
    counter = 5;
    on_four_threads(work);
    for (int at = 0; at < 4; at++) printf("%d %d\n", results[at], destroyed[at]);
    SHOW(makings * 10 + counter);
    SHOW(pthread_getspecific(key) == NULL);
}
