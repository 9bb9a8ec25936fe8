#include "common.h"

int main(int count, char **arguments) {
    for (int option; (option = getopt(count, arguments, "vn:")) != -1;)
        printf("-%c %s\n", option, option == 'n' ? optarg : "");
    for (int at = optind; at < count; at++) printf("[%s]\n", arguments[at]);
    SHOW(arguments[count] == NULL);
    SHOW(setenv("PUMP", "on", 1));
    puts(getenv("PUMP"));
    SHOW(unsetenv("PUMP") == 0 && !getenv("PUMP"));
    return 256 + count;
}
