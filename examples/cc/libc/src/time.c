/* Clocks and the calendar. Local time is UTC. */
#include "internal.h"
#include <time.h>

enum { WALL_CLOCK, PROGRAM_CLOCK };
enum { DAY = 86400, THURSDAY = 4 };

static const char weekdays[][10] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                    "Thursday", "Friday", "Saturday"};
static const char months[][10] = {"January",   "February", "March",    "April",
                                  "May",       "June",     "July",     "August",
                                  "September", "October",  "November", "December"};

static long long microseconds(int clock_number) {
    long long now;
    return __system(SYS_now, clock_number, (long)&now, 0) < 0 ? -1 : now;
}

clock_t clock(void) { return microseconds(PROGRAM_CLOCK); }
double difftime(time_t end, time_t start) { return (double)(end - start); }

time_t time(time_t *copy) {
    time_t now = microseconds(WALL_CLOCK);
    if (now >= 0) now /= 1000000;
    return copy ? *copy = now : now;
}

static long long floor_divide(long long a, int b) { return a / b - (a % b < 0); }

/* Days from 1970 to the first of a month, which counts from 0 and may be out of range. */
static long long days_before(long long year, int month) {
    /* Years that start in March end with their leap day. */
    long long years = floor_divide(month - 2LL, 12);
    month = month - 2 - 12 * years;
    year += years;
    return 365 * year + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400) +
           (153 * month + 2) / 5 - 719468;
}

static struct tm *split(time_t moment, struct tm *date) {
    long long days = floor_divide(moment, DAY), year = 1969 + floor_divide(days * 400, 146097);
    int seconds = moment - days * DAY, month = 11;
    while (days_before(year + 1, 0) <= days) year++;
    while (days_before(year, month) > days) month--;
    *date = (struct tm){
        .tm_sec = seconds % 60,
        .tm_min = seconds / 60 % 60,
        .tm_hour = seconds / 3600,
        .tm_mday = days - days_before(year, month) + 1,
        .tm_mon = month,
        .tm_year = year - 1900,
        .tm_wday = days + THURSDAY - 7 * floor_divide(days + THURSDAY, 7),
        .tm_yday = days - days_before(year, 0),
    };
    return date;
}

struct tm *gmtime(const time_t *moment) {
    static struct tm date;
    return split(*moment, &date);
}

struct tm *localtime(const time_t *moment) {
    return gmtime(moment);
}

time_t mktime(struct tm *date) {
    long long days = days_before(date->tm_year + 1900LL, date->tm_mon) + date->tm_mday - 1;
    time_t moment = days * DAY + date->tm_hour * 3600LL + date->tm_min * 60LL + date->tm_sec;
    split(moment, date);
    return moment;
}

/* The conversions that stand for several others. */
static const char *composite(char letter) {
    switch (letter) {
    case 'c': return "%a %b %e %T %Y";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'r': return "%I:%M:%S %p";
    case 'R': return "%H:%M";
    case 'T':
    case 'X': return "%H:%M:%S";
    case 'n': return "\n";
    case 't': return "\t";
    case 'z': return "+0000";
    case 'Z': return "GMT";
    default: return NULL;
    }
}

/* The ISO 8601 year and week are those of the week's Thursday. */
static struct tm thursday_of(struct tm date) {
    date.tm_mday += THURSDAY - 1 - (date.tm_wday + 6) % 7;
    mktime(&date);
    return date;
}

static int convert(char *to, size_t size, char letter, const struct tm *date) {
    int value, monday_based = (date->tm_wday + 6) % 7;
    switch (letter) {
    case 'a':
    case 'A': return snprintf(to, size, letter == 'A' ? "%s" : "%.3s", weekdays[date->tm_wday]);
    case 'b':
    case 'B':
    case 'h': return snprintf(to, size, letter == 'B' ? "%s" : "%.3s", months[date->tm_mon]);
    case 'p': return snprintf(to, size, "%cM", date->tm_hour < 12 ? 'A' : 'P');
    case 'e': return snprintf(to, size, "%2d", date->tm_mday);
    case 'j': return snprintf(to, size, "%03d", date->tm_yday + 1);
    case 'u': return snprintf(to, size, "%d", monday_based + 1);
    case 'w': return snprintf(to, size, "%d", date->tm_wday);
    case 'G': return snprintf(to, size, "%d", thursday_of(*date).tm_year + 1900);
    case 'Y': return snprintf(to, size, "%d", date->tm_year + 1900);
    case 'C': value = (date->tm_year + 1900) / 100; break;
    case 'd': value = date->tm_mday; break;
    case 'g': value = (thursday_of(*date).tm_year + 1900) % 100; break;
    case 'H': value = date->tm_hour; break;
    case 'I': value = (date->tm_hour + 11) % 12 + 1; break;
    case 'm': value = date->tm_mon + 1; break;
    case 'M': value = date->tm_min; break;
    case 'S': value = date->tm_sec; break;
    case 'U': value = (date->tm_yday + 7 - date->tm_wday) / 7; break;
    case 'V': value = thursday_of(*date).tm_yday / 7 + 1; break;
    case 'W': value = (date->tm_yday + 7 - monday_based) / 7; break;
    case 'y': value = (date->tm_year + 1900) % 100; break;
    default: return snprintf(to, size, "%c", letter);
    }
    return snprintf(to, size, "%02d", value);
}

size_t strftime(char *to, size_t size, const char *format, const struct tm *date) {
    size_t length = 0;
    for (; *format && length < size; format++) {
        if (*format != '%' || !format[1]) {
            to[length++] = *format;
            continue;
        }
        format += (format[1] == 'E' || format[1] == 'O') && format[2] ? 2 : 1;
        const char *parts = composite(*format);
        size_t added = parts ? strftime(to + length, size - length, parts, date)
                             : (size_t)convert(to + length, size - length, *format, date);
        if (added == 0) return 0;
        length += added;
    }
    if (length >= size) return 0;
    to[length] = 0;
    return length;
}

char *asctime(const struct tm *date) {
    static char text[32];
    return strftime(text, sizeof text, "%c\n", date) ? text : NULL;
}

char *ctime(const time_t *moment) { return asctime(gmtime(moment)); }
