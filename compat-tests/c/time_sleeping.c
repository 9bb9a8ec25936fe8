#include "common.h"

#include <sys/time.h>
#include <sys/times.h>

int main(void) {
    struct tms used;
    struct timeval date;
    long long start = micros(CLOCK_MONOTONIC);
    clock_t ticks = times(&used);
    SHOW(usleep(20000));
    SHOW(nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL));
    SHOW(micros(CLOCK_MONOTONIC) - start >= 50000);
    SHOW(sleep(1));
    SHOW(times(&used) - ticks >= 104);
    SHOW(nanosleep(&(struct timespec){.tv_nsec = 1000000000}, NULL));
    SHOW(nanosleep(&(struct timespec){.tv_sec = -1}, NULL));
    SHOW(clock_gettime(99, &(struct timespec){0}));
    SHOW(gettimeofday(&date, NULL));
    SHOW(llabs(time(NULL) - date.tv_sec) < 5 && date.tv_usec < 1000000);
    SHOW(clock() != (clock_t)-1);
}
