#include "common.h"

int main(void) {
    char line[16];
    int count, sum = 0;
    SHOW(scanf("%d", &count));
    for (int number; count-- && scanf("%d", &number) == 1;) sum += number;
    printf("sum %d\n", sum);
    SHOW(getchar());
    SHOW(ungetc('>', stdin));
    while (fgets(line, sizeof line, stdin)) printf("<%s>", line);
    SHOW(feof(stdin) != 0);
    SHOW(isatty(0));
}
