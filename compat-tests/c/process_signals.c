#include "common.h"

#include <signal.h>

static void note(int number) { printf("caught %d\n", number == SIGUSR1); }

int main(void) {
    unsigned char one[32], other[32];
    SHOW(getentropy(one, 32) == 0 && getentropy(other, 32) == 0 && memcmp(one, other, 32) != 0);
    signal(SIGUSR1, note);
    SHOW(raise(SIGUSR1));
    signal(SIGUSR1, note);
    SHOW(kill(getpid(), SIGUSR1));
    SHOW(kill(getpid(), 0));
    SHOW(kill(getpid(), 9999));
    fflush(stdout);
    _exit(7);
}
