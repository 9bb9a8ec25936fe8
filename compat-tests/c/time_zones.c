#include "common.h"

int main(void) {
    char text[64];
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    for (int month = 0; month < 14; month += 6) {
        struct tm date = {.tm_year = 124, .tm_mon = month, .tm_mday = 35, .tm_isdst = -1};
        time_t moment = mktime(&date);
        strftime(text, sizeof text, "%F %T %Z", localtime(&moment));
        printf("%lld %s\n", (long long)moment, text);
    }
}
