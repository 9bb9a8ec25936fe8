#include "common.h"

#include <ctype.h>

static int compare(const void *one, const void *other) {
    return strcasecmp(*(char *const *)one, *(char *const *)other);
}

int main(void) {
    char text[] = "pear,Fig;;apple quince,Date", *words[8], *key = "FIG";
    int count = 0;
    for (char *word = strtok(text, ",; "); word; word = strtok(NULL, ",; ")) words[count++] = word;
    qsort(words, count, sizeof *words, compare);
    for (int at = 0; at < count; at++) printf("%c%s ", toupper(*words[at]), words[at] + 1);
    SHOW((char **)bsearch(&key, words, count, sizeof *words, compare) - words);
    char overlap[] = "0123456789abcdef";
    puts((char *)memmove(overlap + 3, overlap, 9) - 3);
    SHOW(strstr(overlap, "78") - overlap + strspn(overlap, "012"));
}
