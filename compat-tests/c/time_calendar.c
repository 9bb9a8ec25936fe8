#include "common.h"

int main(void) {
    time_t moments[] = {0, 951782400, 1700000000, 4102444800LL};
    char text[64];
    for (int at = 0; at < COUNT(moments); at++) {
        struct tm date;
        strftime(text, sizeof text, "%a %d %b %Y %H:%M:%S, day %j", gmtime_r(&moments[at], &date));
        puts(text);
    }
    SHOW(difftime(moments[2], moments[1]));
}
