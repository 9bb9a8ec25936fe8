#include "common.h"

#include <signal.h>

int main(void) {
    int ends[2];
    char text[16] = {0};
    struct stat facts;
    signal(SIGPIPE, SIG_IGN);
    SHOW(pipe(ends));
    SHOW(write(ends[1], "through", 7));
    SHOW(read(ends[0], text, sizeof text));
    puts(text);
    SHOW(lseek(ends[0], 0, SEEK_SET));
    SHOW(fstat(ends[0], &facts) == 0 && S_ISFIFO(facts.st_mode));
    SHOW(fcntl(ends[0], F_SETFL, O_NONBLOCK));
    SHOW(read(ends[0], text, 1));
    close(ends[1]);
    SHOW(read(ends[0], text, 1));
    SHOW(pipe(ends));
    close(ends[0]);
    SHOW(write(ends[1], "x", 1));
}
