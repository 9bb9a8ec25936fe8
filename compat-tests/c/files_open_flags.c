#include "common.h"

int main(void) {
    SHOW(open("new", O_RDONLY));
    SHOW(close(open("new", O_RDONLY | O_CREAT, 0644)));
    SHOW(open("new", O_WRONLY | O_CREAT | O_EXCL, 0644));
    put_file("new", "contents");
    SHOW(write(open("new", O_WRONLY | O_CREAT, 0644), "C", 1));
    show_file("new");
    SHOW(write(open("new", O_WRONLY | O_TRUNC | O_APPEND), "short", 5));
    show_file("new");
    SHOW(open("new", O_RDONLY | O_DIRECTORY));
    SHOW(open("new/below", O_RDONLY));
    SHOW(open(".", O_WRONLY));
    SHOW(open("", O_RDONLY));
    SHOW_POINTER(fopen("missing/file", "w"));
    char name[300] = {0};
    SHOW(open(memset(name, 'n', sizeof name - 1), O_WRONLY | O_CREAT, 0644));
}
