#include "common.h"

#include <dirent.h>

static int by_name(const void *one, const void *other) { return strcmp(one, other); }

int main(void) {
    char names[8][40];
    int count = 0;
    mkdir("folder", 0755);
    mkdir("folder/Sub folder", 0755);
    put_file("folder/a rather long name.text", "");
    put_file("folder/caf\xc3\xa9", "");
    DIR *folder = opendir("folder");
    for (struct dirent *entry; (entry = readdir(folder));) strcpy(names[count++], entry->d_name);
    SHOW(closedir(folder));
    qsort(names, count, sizeof *names, by_name);
    for (int at = 0; at < count; at++) puts(names[at]);
    SHOW_POINTER(opendir("absent"));
}
