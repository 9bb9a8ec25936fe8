#include "common.h"

int main(void) {
    struct stat facts;
    int fd = open("sparse", O_RDWR | O_CREAT, 0644);
    SHOW(lseek(fd, 10, SEEK_SET));
    SHOW(write(fd, "end", 3));
    show_file("sparse");
    SHOW(lseek(fd, -100, SEEK_CUR));
    SHOW(lseek(fd, 0, 99));
    SHOW(ftruncate(fd, 11));
    SHOW(fsync(fd));
    SHOW(fstat(fd, &facts));
    SHOW(facts.st_size);
    SHOW(S_ISREG(facts.st_mode));
    SHOW(ftruncate(fd, -1));
    SHOW(isatty(fd) - 1);
    SHOW(stat(".", &facts));
    SHOW(S_ISDIR(facts.st_mode));
    SHOW(stat("absent", &facts));
}
