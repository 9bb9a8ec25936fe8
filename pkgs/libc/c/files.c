/* Descriptors, paths and directories. */
#include "system.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ANY_WRITE (S_IWUSR | S_IWGRP | S_IWOTH)
#define SECTOR 512

static struct freestd_mode to_mode(int flags) {
    return (struct freestd_mode){
        .read = (flags & O_ACCMODE) != O_WRONLY,
        .write = (flags & O_ACCMODE) != O_RDONLY,
        .append = flags & O_APPEND,
        .nonblocking = flags & O_NONBLOCK,
    };
}

static int to_flags(struct freestd_mode mode) {
    int access = !mode.write ? O_RDONLY : mode.read ? O_RDWR : O_WRONLY;
    return access | (mode.append ? O_APPEND : 0) | (mode.nonblocking ? O_NONBLOCK : 0);
}

static int marked(result fd, bool close_on_exec) {
    if (fd >= 0) freestd_sys_close_on_exec(fd, &close_on_exec);
    return check(fd);
}

WEAK int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    struct freestd_opening how = {
        .mode = to_mode(flags),
        .create = flags & O_CREAT,
        .exclusive = flags & O_EXCL,
        .truncate = flags & O_TRUNC,
        .directory = flags & O_DIRECTORY,
        .read_only = flags & O_CREAT && !(va_arg(rest, int) & ANY_WRITE),
    };
    va_end(rest);
    return marked(freestd_sys_open(path, &how), flags & O_CLOEXEC);
}

WEAK int fcntl(int fd, int command, ...) {
    va_list rest;
    va_start(rest, command);
    int argument = command == F_GETFD || command == F_GETFL ? 0 : va_arg(rest, int);
    va_end(rest);
    struct freestd_mode mode;
    if (check(freestd_sys_mode(fd, &mode)) < 0) return -1;
    switch (command) {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC: return marked(freestd_sys_dup(fd, argument), command != F_DUPFD);
    case F_GETFD: return freestd_sys_close_on_exec(fd, NULL) > 0 ? FD_CLOEXEC : 0;
    case F_SETFD: marked(fd, argument & FD_CLOEXEC); return 0;
    case F_GETFL: return to_flags(mode);
    case F_SETFL: mode = to_mode(argument); return check(freestd_sys_set_mode(fd, &mode));
    default: return fail(EINVAL);
    }
}

WEAK int creat(const char *path, mode_t mode) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

WEAK int close(int fd) { return check(freestd_sys_close(fd)); }
WEAK int dup(int fd) { return check(freestd_sys_dup(fd, 0)); }
WEAK int dup2(int fd, int to) { return check(freestd_sys_dup2(fd, to)); }
WEAK int pipe(int ends[2]) { return check(freestd_sys_pipe(ends)); }
WEAK int fsync(int fd) { return check(freestd_sys_sync(fd)); }
WEAK int ftruncate(int fd, off_t size) { return check(freestd_sys_truncate(fd, size)); }

WEAK ssize_t read(int fd, void *buffer, size_t size) {
    return check(freestd_sys_read(fd, BUFFER(buffer, size)));
}

WEAK ssize_t write(int fd, const void *bytes, size_t size) {
    return check(freestd_sys_write(fd, BUFFER(bytes, size)));
}

WEAK off_t lseek(int fd, off_t offset, int origin) {
    _Static_assert(SEEK_SET == 0 && SEEK_CUR == 1 && SEEK_END == 2, "the Rust half's origins");
    _Static_assert(sizeof(off_t) == sizeof(long), "the Rust half's offsets");
    return check(freestd_sys_seek(fd, offset, origin));
}

/* The permissions are those of vfat under a umask of 022. */
static int describe(result outcome, const struct freestd_facts *facts, struct stat *out) {
    static const mode_t TYPES[] = {[KIND_FILE] = S_IFREG,
                                   [KIND_DIRECTORY] = S_IFDIR,
                                   [KIND_PIPE] = S_IFIFO,
                                   [KIND_TERMINAL] = S_IFCHR};
    if (check(outcome) < 0) return -1;
    *out = (struct stat){
        .st_mode = TYPES[facts->kind] | (facts->is_read_only ? 0555 : 0755),
        .st_nlink = 1,
        .st_size = facts->size,
        .st_blksize = SECTOR,
        .st_blocks = (facts->size + SECTOR - 1) / SECTOR,
        .st_atim = to_timespec(facts->accessed),
        .st_mtim = to_timespec(facts->modified),
        .st_ctim = to_timespec(facts->modified),
    };
    return 0;
}

WEAK int fstat(int fd, struct stat *out) {
    struct freestd_facts facts;
    return describe(freestd_sys_fstat(fd, &facts), &facts, out);
}

WEAK int stat(const char *restrict path, struct stat *restrict out) {
    struct freestd_facts facts;
    return describe(freestd_sys_stat(path, &facts), &facts, out);
}

WEAK int isatty(int fd) {
    struct freestd_facts facts;
    if (check(freestd_sys_fstat(fd, &facts)) < 0) return 0;
    if (facts.kind != KIND_TERMINAL) errno = ENOTTY;
    return facts.kind == KIND_TERMINAL;
}

WEAK int access(const char *path, int wanted) {
    if (wanted & ~(R_OK | W_OK | X_OK)) return fail(EINVAL);
    return check(freestd_sys_access(path, wanted & W_OK));
}

WEAK int chmod(const char *path, mode_t mode) {
    return check(freestd_sys_chmod(path, !(mode & ANY_WRITE)));
}

WEAK int chdir(const char *path) { return check(freestd_sys_chdir(path)); }
WEAK int mkdir(const char *path, mode_t) { return check(freestd_sys_mkdir(path)); }
WEAK int rmdir(const char *path) { return check(freestd_sys_rmdir(path)); }
WEAK int unlink(const char *path) { return check(freestd_sys_unlink(path)); }
WEAK int rename(const char *from, const char *to) { return check(freestd_sys_rename(from, to)); }
WEAK int link(const char *from, const char *to) {
    return check(freestd_sys_make_special(to, &from));
}
WEAK int symlink(const char *, const char *to) { return check(freestd_sys_make_special(to, NULL)); }
WEAK int mkfifo(const char *path, mode_t) { return check(freestd_sys_make_special(path, NULL)); }

WEAK int remove(const char *path) {
    result outcome = freestd_sys_unlink(path);
    return check(freestd_libc_error(outcome) == EISDIR ? freestd_sys_rmdir(path) : outcome);
}

/* As in glibc, with no buffer it allocates one. */
WEAK char *getcwd(char *buffer, size_t size) {
    if (!buffer && !size) size = PATH_MAX;
    char *path = buffer ? buffer : malloc(size);
    if (path && check(freestd_sys_getcwd(BUFFER(path, size))) == 0) return path;
    if (!buffer) free(path);
    return NULL;
}

struct freestd_directory {
    void *listing;
    unsigned dots; /* How many of "." and ".." have been given. */
    struct dirent entry;
};

WEAK DIR *opendir(const char *path) {
    DIR *directory = calloc(1, sizeof *directory);
    if (directory && check(freestd_sys_open_listing(path, &directory->listing)) == 0)
        return directory;
    free(directory);
    return NULL;
}

WEAK struct dirent *readdir(DIR *directory) {
    struct dirent *entry = &directory->entry;
    int kind = 2;
    if (directory->dots < 2) strcpy(entry->d_name, directory->dots++ ? ".." : ".");
    else
        kind = check(
            freestd_sys_list(directory->listing, BUFFER(entry->d_name, sizeof entry->d_name)));
    entry->d_ino++;
    entry->d_type = kind == 2 ? DT_DIR : DT_REG;
    return kind > 0 ? entry : NULL;
}

WEAK int closedir(DIR *directory) {
    freestd_sys_close_listing(directory->listing);
    free(directory);
    return 0;
}
