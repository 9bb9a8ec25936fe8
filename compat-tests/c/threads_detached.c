#include "common.h"

static void *outlive_main(void *text) {
    usleep(30000);
    flockfile(stdout);
    for (char *letter = text; *letter; letter++) putchar(*letter), sched_yield();
    funlockfile(stdout);
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    puts("main ends first");
    pthread_create(&thread, &attributes, outlive_main, "in one piece\n");
    pthread_create(&thread, NULL, outlive_main, "in one piece\n");
    pthread_detach(thread);
    pthread_exit(NULL);
}
