/* A lock for each stream, which neither library has around a whole call.

   The standard output is also flushed after each call, so that C's text and Rust's come out in the
   order of printing, and a crash loses none. */
#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The list only grows, and a closed stream's record is used again, so a search needs no lock. */
struct record {
    FILE *_Atomic stream;
    struct record *next;
    pthread_mutex_t lock;
    bool is_written, has_chosen_buffering;
};

#define NEW_RECORD(following)                                                                      \
    { .next = following, .lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP }

/* The standard streams need no heap. */
static struct record first[3] = {NEW_RECORD(first + 1), NEW_RECORD(first + 2), NEW_RECORD(NULL)};
static struct record *_Atomic records = first;
/* For a stream that came from no call here, when there is no room for a record. */
static struct record shared = NEW_RECORD(NULL);
/* Guards the taking of records, and newlib's own list of streams. */
static pthread_mutex_t opening = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static struct record *find(FILE *stream) {
    struct record *record = records;
    while (record && record->stream != stream) record = record->next;
    return record;
}

/* The caller holds `opening`. */
static struct record *spare(void) {
    struct record *record = find(NULL);
    if (!record && (record = malloc(sizeof *record))) {
        *record = (struct record)NEW_RECORD(records);
        records = record;
    }
    return record;
}

static struct record *record_of(FILE *stream) {
    struct record *record = find(stream);
    if (record) return record;
    lock(&opening);
    if (!(record = find(stream)) && (record = spare())) {
        freestd_libc_adopt_stream(stream);
        record->stream = stream;
    }
    unlock(&opening);
    return record ? record : &shared;
}

pthread_mutex_t *freestd_libc_lock_of(void *stream) { return &record_of(stream)->lock; }

static struct record *enter(FILE *stream) {
    struct record *record = record_of(stream);
    lock(&record->lock);
    return record;
}

DECLARE_LIBRARY(fflush);

/* False if what the call wrote could not be passed on. */
static bool leave(struct record *record, FILE *stream, bool wrote) {
    bool is_eager = wrote && stream == stdout && !record->has_chosen_buffering;
    bool succeeded = !is_eager || LIBRARY(fflush)(stream) == 0;
    record->is_written |= wrote;
    unlock(&record->lock);
    return succeeded;
}

#define LOCKED(wrote, failure, type, name, parameters, arguments)                                  \
    DECLARE_LIBRARY(name);                                                                         \
    WEAK type(name) parameters {                                                                   \
        struct record *record = enter(stream);                                                     \
        type value = LIBRARY(name) arguments;                                                      \
        return leave(record, stream, wrote) ? value : failure;                                     \
    }
#define WRITES(failure, ...) LOCKED(true, failure, __VA_ARGS__)
#define USES(...) LOCKED(false, 0, __VA_ARGS__)

/* clang-format off */
WRITES(EOF, int, vfprintf, (FILE *stream, const char *format, va_list rest), (stream, format, rest))
WRITES(EOF, int, fputc, (int c, FILE *stream), (c, stream))
WRITES(EOF, int, fputs, (const char *text, FILE *stream), (text, stream))
WRITES(0, size_t, fwrite, (const void *from, size_t size, size_t count, FILE *stream), (from, size, count, stream))
USES(int, vfscanf, (FILE *stream, const char *format, va_list rest), (stream, format, rest))
USES(int, fgetc, (FILE *stream), (stream))
USES(int, ungetc, (int c, FILE *stream), (c, stream))
USES(char *, fgets, (char *to, int size, FILE *stream), (to, size, stream))
USES(size_t, fread, (void *to, size_t size, size_t count, FILE *stream), (to, size, count, stream))
USES(int, fseek, (FILE *stream, long offset, int origin), (stream, offset, origin))
USES(int, fseeko, (FILE *stream, off_t offset, int origin), (stream, offset, origin))
USES(long, ftell, (FILE *stream), (stream))
USES(off_t, ftello, (FILE *stream), (stream))
/* clang-format on */

#define VARIADIC(name, parameters, call)                                                           \
    WEAK int(name) parameters {                                                                    \
        va_list rest;                                                                              \
        va_start(rest, format);                                                                    \
        int value = call;                                                                          \
        va_end(rest);                                                                              \
        return value;                                                                              \
    }

/* clang-format off */
VARIADIC(printf, (const char *format, ...), vfprintf(stdout, format, rest))
VARIADIC(fprintf, (FILE *stream, const char *format, ...), vfprintf(stream, format, rest))
VARIADIC(scanf, (const char *format, ...), vfscanf(stdin, format, rest))
VARIADIC(fscanf, (FILE *stream, const char *format, ...), vfscanf(stream, format, rest))
/* clang-format on */

WEAK int vprintf(const char *format, va_list rest) { return vfprintf(stdout, format, rest); }
WEAK int vscanf(const char *format, va_list rest) { return vfscanf(stdin, format, rest); }
WEAK int(putc)(int c, FILE *stream) { return fputc(c, stream); }
WEAK int(putchar)(int c) { return fputc(c, stdout); }
WEAK int(getc)(FILE *stream) { return fgetc(stream); }
WEAK int(getchar)(void) { return fgetc(stdin); }

DECLARE_LIBRARY(puts);
WEAK int puts(const char *text) {
    struct record *record = enter(stdout);
    int value = LIBRARY(puts)(text);
    return leave(record, stdout, true) ? value : EOF;
}

DECLARE_LIBRARY(perror);
WEAK void perror(const char *text) {
    struct record *record = enter(stderr);
    LIBRARY(perror)(text);
    leave(record, stderr, true);
}

WEAK void rewind(FILE *stream) {
    flockfile(stream);
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
    funlockfile(stream);
}

DECLARE_LIBRARY(setvbuf);
WEAK int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    struct record *record = enter(stream);
    int value = LIBRARY(setvbuf)(stream, buffer, mode, size);
    record->has_chosen_buffering |= value == 0;
    leave(record, stream, false);
    return value;
}

WEAK void setbuf(FILE *stream, char *buffer) {
    setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

/* It leaves alone a stream that is only read, whose holder may wait for input for ever. */
int freestd_libc_flush_all(void) {
    int value = 0;
    for (struct record *record = records; record; record = record->next) {
        if (!record->is_written) continue;
        lock(&record->lock);
        if (record->is_written && LIBRARY(fflush)(record->stream)) value = EOF;
        unlock(&record->lock);
    }
    return value;
}

WEAK int fflush(FILE *stream) {
    if (!stream) return freestd_libc_flush_all();
    struct record *record = enter(stream);
    int value = LIBRARY(fflush)(stream);
    leave(record, stream, false);
    return value;
}

/* The record is found first, so that a stream which opens is sure to be flushed at exit. */
#define OPENS(name, parameters, arguments)                                                         \
    DECLARE_LIBRARY(name);                                                                         \
    WEAK FILE *name parameters {                                                                   \
        lock(&opening);                                                                            \
        FILE *stream = spare() ? LIBRARY(name) arguments : NULL;                                   \
        if (stream) record_of(stream);                                                             \
        unlock(&opening);                                                                          \
        return stream;                                                                             \
    }

/* clang-format off */
OPENS(fopen, (const char *path, const char *mode), (path, mode))
OPENS(fdopen, (int fd, const char *mode), (fd, mode))
OPENS(fmemopen, (void *buffer, size_t size, const char *mode), (buffer, size, mode))
/* clang-format on */

/* newlib's needs a /tmp. */
WEAK FILE *tmpfile(void) {
    char name[] = "/tXXXXXX";
    int fd = mkstemp(name);
    if (fd < 0) return NULL;
    FILE *stream = unlink(name) ? NULL : fdopen(fd, "w+");
    if (!stream) close(fd);
    return stream;
}

DECLARE_LIBRARY(freopen);
WEAK FILE *freopen(const char *path, const char *mode, FILE *stream) {
    struct record *record = enter(stream);
    /* picolibc's opens the new file first, and flushes only if that succeeds. */
    if (record->is_written) LIBRARY(fflush)(stream);
    lock(&opening);
    FILE *value = LIBRARY(freopen)(path, mode, stream);
    if (value) freestd_libc_adopt_stream(value);
    record->is_written = false;
    unlock(&opening);
    leave(record, stream, false);
    return value;
}

DECLARE_LIBRARY(fclose);
WEAK int fclose(FILE *stream) {
    struct record *record = enter(stream);
    /* A pipe may keep this waiting, so it comes before the lock that every opening needs. */
    int flushed = record->is_written ? LIBRARY(fflush)(stream) : 0;
    lock(&opening);
    int closed = LIBRARY(fclose)(stream);
    record->is_written = record->has_chosen_buffering = false;
    record->stream = NULL;
    unlock(&opening);
    unlock(&record->lock);
    return flushed || closed ? EOF : 0;
}

WEAK void flockfile(FILE *stream) { enter(stream); }
WEAK int ftrylockfile(FILE *stream) { return freestd_sys_lock(&record_of(stream)->lock, false); }
WEAK void funlockfile(FILE *stream) { leave(record_of(stream), stream, stream == stdout); }
