#include "common.h"

int main(void) {
    char byte;
    struct stat facts;
    int closed = creat("file", 0644);
    SHOW(read(closed, &byte, 1));
    close(closed);
    int bad[] = {closed, -1, 40, 1000000};
    for (int at = 0; at < COUNT(bad); at++) {
        int fd = bad[at];
        SHOW(read(fd, &byte, 1));
        SHOW(write(fd, "x", 1));
        SHOW(lseek(fd, 0, SEEK_SET));
        SHOW(fstat(fd, &facts));
        SHOW(dup(fd));
        SHOW(dup2(fd, 9));
        SHOW(fcntl(fd, F_GETFL));
        SHOW(isatty(fd) - 1);
        SHOW(close(fd));
    }
    SHOW(write(open("file", O_RDONLY), "x", 1));
    SHOW(dup2(1, -1));
    FILE *file = fopen("file", "r");
    close(fileno(file));
    SHOW(fgetc(file));
    SHOW(ferror(file) && !feof(file));
}
