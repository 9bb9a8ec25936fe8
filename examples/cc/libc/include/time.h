#ifndef _FREECC_TIME_H
#define _FREECC_TIME_H
#include <stddef.h>
typedef long long time_t, clock_t;
#define CLOCKS_PER_SEC 1000000LL
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};
clock_t clock(void);
time_t time(time_t *), mktime(struct tm *);
double difftime(time_t, time_t);
/* Local time is UTC. */
struct tm *gmtime(const time_t *), *localtime(const time_t *);
char *asctime(const struct tm *), *ctime(const time_t *);
size_t strftime(char *, size_t, const char *, const struct tm *);
#endif
