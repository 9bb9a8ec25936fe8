#include "common.h"

int main(void) {
    int first = open("file", O_RDWR | O_CREAT, 0644), second = dup(first);
    SHOW(write(first, "abc", 3));
    SHOW(lseek(second, 0, SEEK_CUR));
    SHOW(close(first));
    SHOW(dup(second) == first);
    SHOW(dup2(second, 20));
    SHOW(dup2(20, 20));
    SHOW(fcntl(second, F_DUPFD, 20));
    SHOW(fcntl(21, F_SETFD, FD_CLOEXEC));
    SHOW(fcntl(21, F_GETFD) == FD_CLOEXEC && fcntl(20, F_GETFD) == 0);
    SHOW(fcntl(21, F_SETFL, O_APPEND));
    SHOW((fcntl(20, F_GETFL) & (O_ACCMODE | O_APPEND)) == (O_RDWR | O_APPEND));
    lseek(20, 0, SEEK_SET);
    SHOW(write(21, "def", 3));
    show_file("file");
}
