/* What only newlib needs: its names for the system, its state for each thread, and its locks. */
#include "system.h"

#include <envlock.h>
#include <fcntl.h>
#include <malloc.h>
#include <reent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

/* clang-format off */
WEAK int _open(const char *path, int flags, int mode) { return open(path, flags, mode); }
WEAK int _close(int fd) { return close(fd); }
WEAK int _read(int fd, void *buffer, size_t size) { return read(fd, buffer, size); }
WEAK int _write(int fd, const void *bytes, size_t size) { return write(fd, bytes, size); }
WEAK off_t _lseek(int fd, off_t offset, int origin) { return lseek(fd, offset, origin); }
WEAK int _fcntl(int fd, int command, int argument) { return fcntl(fd, command, argument); }
WEAK int _fstat(int fd, struct stat *out) { return fstat(fd, out); }
WEAK int _stat(const char *path, struct stat *out) { return stat(path, out); }
WEAK int _isatty(int fd) { return isatty(fd); }
WEAK int _link(const char *from, const char *to) { return link(from, to); }
WEAK int _unlink(const char *path) { return unlink(path); }
WEAK int _mkdir(const char *path, int mode) { return mkdir(path, mode); }
WEAK int _gettimeofday(struct timeval *out, void *zone) { return gettimeofday(out, zone); }
WEAK clock_t _times(struct tms *out) { return times(out); }
WEAK void *_sbrk(ptrdiff_t step) { return sbrk(step); }
WEAK int _kill(pid_t process, int number) { return kill(process, number); }
WEAK pid_t _getpid(void) { return getpid(); }
WEAK pid_t _fork(void) { return fail(ENOSYS); }
WEAK int _execve(const char *, char *const *, char *const *) { return fail(ENOSYS); }
WEAK pid_t _wait(int *) { return fail(ECHILD); }
WEAK void _fini(void) {}

void *_malloc_r(struct _reent *, size_t size) { return malloc(size); }
void *_calloc_r(struct _reent *, size_t count, size_t size) { return calloc(count, size); }
void *_realloc_r(struct _reent *, void *block, size_t size) { return realloc(block, size); }
void *_memalign_r(struct _reent *, size_t align, size_t size) { return memalign(align, size); }
void _free_r(struct _reent *, void *block) { free(block); }
/* clang-format on */

/* It holds errno. The main thread's is the library's own, which also has the standard streams. */
static __thread struct _reent *state;
static __thread struct _reent own_state;

#define OF_THREAD(variable, shift) ((__typeof__(variable) *)((uintptr_t)&variable + shift))

DECLARE_LIBRARY(setvbuf);

void freestd_libc_ready(void) {
    static char output[128];
    /* Any reader flushes the streams that are buffered by line, and takes no lock to do so. */
    LIBRARY(setvbuf)(stdout, output, _IOFBF, sizeof output);
}

void freestd_libc_adopt_stream(void *) {}

/* For streams that were written only by calls with no lock, such as the wide ones. */
void freestd_libc_flush_rest(void) {
    for (struct _glue *group = &_GLOBAL_REENT->__sglue; group; group = group->_next)
        for (FILE *stream = group->_iobs; stream < group->_iobs + group->_niobs; stream++)
            if (stream->_flags & __SWR) fflush(stream);
}

void freestd_libc_thread_made(ptrdiff_t shift, bool two_cores) {
    if (two_cores) {
        fputs("newlib has one errno for all cores: use picolibc for threads on two\n", stderr);
        abort();
    }
    struct _reent *made = OF_THREAD(own_state, shift);
    _REENT_INIT_PTR_ZEROED(made);
    made->_stdin = stdin;
    made->_stdout = stdout;
    made->_stderr = stderr;
    made->__sdidinit = 1;
    *OF_THREAD(state, shift) = made;
}

void freestd_libc_thread_gone(ptrdiff_t shift) {
    struct _reent *gone = OF_THREAD(own_state, shift);
    /* Its streams were only borrowed, and must stay open. */
    gone->__sdidinit = 0;
    _reclaim_reent(gone);
}

void freestd_libc_thread_entered(void) { _impure_ptr = state ? state : _GLOBAL_REENT; }

/* One lock does for the environment, the time zone and the functions to call at exit. */
static pthread_mutex_t library = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void __env_lock(struct _reent *) { lock(&library); }
void __env_unlock(struct _reent *) { unlock(&library); }
void __tz_lock(void) { lock(&library); }
void __tz_unlock(void) { unlock(&library); }

DECLARE_LIBRARY(atexit);
WEAK int atexit(void (*function)(void)) {
    lock(&library);
    int outcome = LIBRARY(atexit)(function);
    unlock(&library);
    return outcome;
}
