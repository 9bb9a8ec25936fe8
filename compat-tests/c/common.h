/* What every program here includes. Each prints only what C and POSIX fix, so that glibc is its
 * oracle. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Prints an expression and its value, and errno's name if that is -1. */
#define SHOW(...) (errno = 0, show(#__VA_ARGS__, (__VA_ARGS__)))
/* The same for a call that fails with a null pointer. */
#define SHOW_POINTER(...) (errno = 0, show(#__VA_ARGS__, (__VA_ARGS__) ? 0 : -1))
/* The same for a call that returns its error. */
#define SHOW_ERROR(...) printf("%s: %s\n", #__VA_ARGS__, error_name(__VA_ARGS__))

static inline const char *error_name(int error) {
#define NAME(error)                                                                                \
    case error: return #error;
    switch (error) {
        /* clang-format off */
        NAME(0) NAME(EPERM) NAME(ENOENT) NAME(ESRCH) NAME(EIO) NAME(EBADF) NAME(EAGAIN) NAME(ENOMEM)
        NAME(EACCES) NAME(EBUSY) NAME(EEXIST) NAME(ENODEV) NAME(ENOTDIR) NAME(EISDIR) NAME(EINVAL)
        NAME(EMFILE) NAME(ENOTTY) NAME(ENOSPC) NAME(ESPIPE) NAME(EPIPE) NAME(ERANGE) NAME(EDEADLK)
        NAME(ENAMETOOLONG) NAME(ENOTEMPTY) NAME(ETIMEDOUT)
        /* clang-format on */
    }
    return "another error";
}

static inline void show(const char *text, long long value) {
    printf("%s = %lld %s\n", text, value, value == -1 ? error_name(errno) : "");
}

static inline void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file)) abort();
}

static inline void show_file(const char *path) {
    FILE *file = fopen(path, "r");
    printf("%s: [", path);
    for (int c; (c = getc(file)) != EOF;) putchar(c ? c : '.');
    puts("]");
    fclose(file);
}

static inline uint32_t next_random(uint32_t *state) {
    return (*state = *state * 1664525 + 1013904223) >> 8;
}

static inline long long micros(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

/* Runs `work` on four threads, each given its number, and waits for them. */
static inline void on_four_threads(void *(*work)(void *)) {
    pthread_t threads[4];
    for (intptr_t at = 0; at < 4; at++)
        if (pthread_create(&threads[at], NULL, work, (void *)at)) abort();
    for (int at = 0; at < 4; at++) pthread_join(threads[at], NULL);
}
