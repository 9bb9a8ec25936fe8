/* What only picolibc needs: the standard streams, and its lock. Its errno is thread-local. */
#include "system.h"

#include <stdio-bufio.h>
#include <unistd.h>

static char input[128], output[128], errors[1];

static struct __file_bufio standard[] = {
    FDEV_SETUP_BUFIO(0, input, sizeof input, read, write, lseek, close, __SRD, 0),
    FDEV_SETUP_BUFIO(1, output, sizeof output, read, write, lseek, close, __SWR, 0),
    FDEV_SETUP_BUFIO(2, errors, sizeof errors, read, write, lseek, close, __SWR, 0),
};

FILE *const stdin = &standard[0].xfile.cfile.file;
FILE *const stdout = &standard[1].xfile.cfile.file;
FILE *const stderr = &standard[2].xfile.cfile.file;

/* The library's would free the stream. */
static int close_standard(FILE *stream) {
    int flushed = __bufio_flush(stream);
    return close(((struct __file_bufio *)stream)->fd) || flushed ? EOF : 0;
}

void freestd_libc_ready(void) {
    for (int fd = 0; fd < 3; fd++) standard[fd].xfile.cfile.close = close_standard;
}

/* The library drops what it cannot write, and does not tell `ferror`. */
static int noting(int outcome, FILE *stream) {
    if (outcome < 0) stream->flags |= __SERR;
    return outcome;
}

static int put(char c, FILE *stream) { return noting(__bufio_put(c, stream), stream); }

/* Reading stdin flushes stdout, whose lock the reader does not hold. Its holder will flush it. */
static int flush(FILE *stream) {
    pthread_mutex_t *mutex = freestd_libc_lock_of(stream);
    if (freestd_sys_lock(mutex, false)) return 0;
    int outcome = noting(__bufio_flush(stream), stream);
    unlock(mutex);
    return outcome;
}

/* The library's ignores the outcome of `close`, which syncs the file, and keeps 0 to 2 open. */
static int close_opened(FILE *stream) {
    struct __file_bufio *buffer = (struct __file_bufio *)stream;
    int fd = buffer->fd, flushed = __bufio_flush(stream);
    buffer->fd = -1;
    __bufio_close(stream);
    return close(fd) || flushed ? EOF : 0;
}

/* It also takes a failure to read for the end of the file. */
static int get(FILE *stream) {
    const struct __file_bufio *buffer = (struct __file_bufio *)stream;
    if (buffer->off < buffer->len) return __bufio_get(stream);
    int earlier = errno;
    errno = 0;
    int c = __bufio_get(stream);
    if (c < 0 && errno) return _FDEV_ERR;
    errno = earlier;
    return c;
}

/* And its position leaves out a character that `ungetc` or `fscanf` has put back. */
static off_t seek(FILE *stream, off_t offset, int origin) {
    return __bufio_seek(stream, offset - (origin == SEEK_CUR && stream->unget), origin);
}

off_t LIBRARY(ftello)(FILE *stream) {
    struct __file_ext *it = (struct __file_ext *)stream;
    if (!(stream->flags & __SEXT) || !it->seek) return fail(ESPIPE);
    off_t position = (it->seek == seek ? __bufio_seek : it->seek)(stream, 0, SEEK_CUR);
    return position > 0 && stream->unget ? position - 1 : position;
}

long LIBRARY(ftell)(FILE *stream) { return LIBRARY(ftello)(stream); }

void freestd_libc_adopt_stream(void *opened) {
    FILE *stream = opened;
    if (!(stream->flags & __SBUF)) return;
    stream->get = get;
    stream->put = put;
    stream->flush = flush;
    struct __file_bufio *buffer = opened;
    buffer->xfile.seek = seek;
    if (stream != stdin && stream != stdout && stream != stderr)
        buffer->xfile.cfile.close = close_opened;
    /* The library takes every descriptor to be at its start. */
    int earlier = errno;
    off_t position = lseek(buffer->fd, 0, SEEK_CUR);
    if (position > 0) buffer->pos = position;
    errno = earlier;
}

DECLARE_LIBRARY(fgetc);

/* In place of the library's, which drops a last line that has no newline. */
char *LIBRARY(fgets)(char *line, int size, FILE *stream) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = LIBRARY(fgetc)(stream)) != EOF)
        line[length++] = c;
    if (size <= 0 || (c == EOF && (length == 0 || !feof(stream)))) return NULL;
    line[length] = 0;
    return line;
}

void freestd_libc_flush_rest(void) {}
void freestd_libc_thread_made(ptrdiff_t, bool) {}
void freestd_libc_thread_gone(ptrdiff_t) {}
void freestd_libc_thread_entered(void) {}

struct __lock {
    pthread_mutex_t mutex;
} __lock___libc_recursive_mutex = {PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};

void __retarget_lock_acquire_recursive(_LOCK_T it) { lock(&it->mutex); }
void __retarget_lock_release_recursive(_LOCK_T it) { unlock(&it->mutex); }

/* The library takes one of these for each character of a stream, whose lock is already held. */
void __retarget_lock_init(_LOCK_T *) {}
void __retarget_lock_close(_LOCK_T) {}
void __retarget_lock_acquire(_LOCK_T) {}
void __retarget_lock_release(_LOCK_T) {}
