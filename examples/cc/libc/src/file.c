/* Opening, closing and positioning files. */
#include "internal.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static int stream_flags(const char *mode) {
    return (strchr(mode, '+') ? CAN_READ | CAN_WRITE
            : *mode == 'r'    ? CAN_READ
                              : CAN_WRITE) |
           (*mode == 'a' ? APPENDING : 0);
}

static int open_path(const char *path, const char *mode) {
    if (!*mode || !strchr("rwa", *mode)) {
        errno = EINVAL;
        return -1;
    }
    int flags = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    if (*mode != 'r')
        flags |= O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND) | (strchr(mode, 'x') ? O_EXCL : 0);
    return __system(SYS_open, (long)path, flags, 0);
}

FILE *fdopen(int fd, const char *mode) {
    FILE *file = malloc(sizeof *file + BUFSIZ);
    if (!file) return NULL;
    *file = (FILE){.fd = fd,
                   .flags = stream_flags(mode) | ALLOCATED,
                   .buffer = (unsigned char *)(file + 1),
                   .size = BUFSIZ};
    file->next = __open_files;
    return __open_files = file;
}

/* Memory is found first, so that a file is never emptied by a call that then fails. */
FILE *fopen(const char *path, const char *mode) {
    FILE *file = fdopen(-1, mode);
    return file ? freopen(path, mode, file) : NULL;
}

static int close_descriptor(FILE *file) {
    if (file->fd < 0) return 0;
    int result = fflush(file);
    result |= __system(SYS_close, file->fd, 0, 0);
    file->fd = -1;
    file->at = file->end = 0;
    file->flags &= ALLOCATED | UNBUFFERED;
    return result;
}

int fclose(FILE *file) {
    int result = close_descriptor(file);
    if (file->flags & ALLOCATED) {
        FILE **link = &__open_files;
        while (*link != file) link = &(*link)->next;
        *link = file->next;
        free(file);
    }
    return result;
}

FILE *freopen(const char *path, const char *mode, FILE *file) {
    if (!path) return file;
    close_descriptor(file);
    file->fd = open_path(path, mode);
    if (file->fd < 0) {
        fclose(file);
        return NULL;
    }
    /* Standard error has no buffer to read into. */
    file->flags |= stream_flags(mode) & (file->buffer ? ~0 : ~CAN_READ);
    return file;
}

long ftell(FILE *file) {
    int whence =
        (file->flags & (APPENDING | WRITING)) == (APPENDING | WRITING) ? SEEK_END : SEEK_CUR;
    long position = __system(SYS_lseek, file->fd, 0, whence);
    return position < 0 ? -1 : position + (long)file->at - (long)file->end;
}

int fseek(FILE *file, long offset, int whence) {
    if (fflush(file) || __system(SYS_lseek, file->fd, offset, whence) < 0) return -1;
    file->at = file->end = 0;
    file->flags &= ~AT_END;
    return 0;
}

void rewind(FILE *file) {
    fseek(file, 0, SEEK_SET);
    clearerr(file);
}

int fgetpos(FILE *file, fpos_t *position) { return (*position = ftell(file)) < 0 ? -1 : 0; }
int fsetpos(FILE *file, const fpos_t *position) { return fseek(file, *position, SEEK_SET); }
int rename(const char *from, const char *to) {
    return __system(SYS_rename, (long)from, (long)to, 0);
}

int remove(const char *path) {
    if (__system(SYS_unlink, (long)path, 0, 0) == 0) return 0;
    return errno == EISDIR ? __system(SYS_rmdir, (long)path, 0, 0) : -1;
}
