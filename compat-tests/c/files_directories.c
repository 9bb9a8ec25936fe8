#include "common.h"

int main(void) {
    char path[PATH_MAX];
    SHOW(mkdir("outer", 0755));
    SHOW(mkdir("outer", 0755));
    SHOW(mkdir("no/parent", 0755));
    SHOW(chdir("outer"));
    puts(strrchr(getcwd(path, sizeof path), '/'));
    SHOW_POINTER(getcwd(path, 3));
    put_file("inner", "text");
    SHOW(chdir("inner"));
    SHOW(rmdir("inner"));
    SHOW(chdir(".."));
    SHOW(rmdir("outer"));
    SHOW(unlink("outer"));
    SHOW(remove("outer/inner"));
    SHOW(remove("outer"));
    SHOW(access("outer", F_OK));
}
