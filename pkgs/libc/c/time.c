/* Clocks and sleep. A program has the machine to itself, so its CPU time is the time since reset.
 */
#include "system.h"

#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

static bool is_known(clockid_t clock) {
    return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC || clock == CLOCK_PROCESS_CPUTIME_ID;
}

WEAK int clock_gettime(clockid_t clock, struct timespec *now) {
    if (!is_known(clock)) return fail(EINVAL);
    *now = to_timespec(freestd_sys_now(clock != CLOCK_REALTIME));
    return 0;
}

WEAK int clock_settime(clockid_t clock, const struct timespec *date) {
    return clock == CLOCK_REALTIME ? check(freestd_sys_set_date(from_timespec(date)))
                                   : fail(EINVAL);
}

WEAK int gettimeofday(struct timeval *restrict out, void *restrict zone) {
    struct freestd_time now = freestd_sys_now(false);
    if (out) *out = (struct timeval){.tv_sec = now.seconds, .tv_usec = now.nanos / 1000};
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

WEAK clock_t times(struct tms *out) {
    struct freestd_time now = freestd_sys_now(true);
    clock_t ticks = now.seconds * CLOCKS_PER_SEC + now.nanos / (1000000000 / CLOCKS_PER_SEC);
    if (out) *out = (struct tms){.tms_utime = ticks};
    return ticks;
}

/* No signal ends a sleep, so none has any time left. */
WEAK int nanosleep(const struct timespec *span, struct timespec *) {
    return check(freestd_sys_sleep(from_timespec(span)));
}

WEAK int usleep(useconds_t micros) {
    return freestd_sys_sleep((struct freestd_time){micros / 1000000, micros % 1000000 * 1000});
}

WEAK unsigned sleep(unsigned seconds) {
    return freestd_sys_sleep((struct freestd_time){seconds, 0});
}
