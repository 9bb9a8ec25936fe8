/* The system calls under their POSIX names. */
#include "internal.h"
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

ssize_t read(int fd, void *to, size_t count) { return __system(SYS_read, fd, (long)to, count); }
ssize_t write(int fd, const void *from, size_t count) {
    return __system(SYS_write, fd, (long)from, count);
}
int open(const char *path, int flags, ...) { return __system(SYS_open, (long)path, flags, 0); }
int creat(const char *path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode); }
int close(int fd) { return __system(SYS_close, fd, 0, 0); }
off_t lseek(int fd, off_t offset, int whence) { return __system(SYS_lseek, fd, offset, whence); }
int isatty(int fd) { return __system(SYS_isatty, fd, 0, 0) > 0; }
int pipe(int fds[2]) { return __system(SYS_pipe, (long)fds, 0, 0); }
int dup2(int from, int to) { return __system(SYS_dup2, from, to, 0); }

int unlink(const char *path) { return __system(SYS_unlink, (long)path, 0, 0); }
int rmdir(const char *path) { return __system(SYS_rmdir, (long)path, 0, 0); }
int chdir(const char *path) { return __system(SYS_chdir, (long)path, 0, 0); }
int mkdir(const char *path, mode_t mode) { return __system(SYS_mkdir, (long)path, mode, 0); }
char *getcwd(char *path, size_t size) {
    return __system(SYS_getcwd, (long)path, size, 0) < 0 ? NULL : path;
}

int stat(const char *path, struct stat *status) {
    long facts[2];
    if (__system(SYS_stat, (long)path, (long)facts, 0) < 0) return -1;
    status->st_size = facts[0];
    status->st_mode = (facts[1] ? S_IFDIR : S_IFREG) | 0777;
    return 0;
}

void *sbrk(long increment) { return (void *)(long)__system(SYS_sbrk, increment, 0, 0); }
int usleep(unsigned microseconds) {
    return __system(SYS_sleep, microseconds / 1000 + (microseconds % 1000 > 0), 0, 0);
}

unsigned sleep(unsigned seconds) {
    while (seconds > 0 && __system(SYS_sleep, 1000, 0, 0) >= 0) seconds--;
    return seconds;
}

pid_t fork(void) { return __system(SYS_fork, 0, 0, 0); }
pid_t getpid(void) { return __system(SYS_getpid, 0, 0, 0); }
pid_t waitpid(pid_t pid, int *status, int options) {
    return __system(SYS_waitpid, pid, (long)status, options);
}
pid_t wait(int *status) { return waitpid(-1, status, 0); }
void _exit(int status) { _Exit(status); }

int execve(const char *path, char *const argv[], char *const envp[]) {
    return __system(SYS_execve, (long)path, (long)argv, (long)envp);
}

int execv(const char *path, char *const argv[]) {
    char *const none = NULL;
    return execve(path, argv, &none);
}

int kill(int pid, int number) { return __system(SYS_kill, pid, number, 0); }
int raise(int number) { return __system(SYS_kill, __syscall(SYS_getpid, 0, 0, 0), number, 0); }

void (*signal(int number, void (*handler)(int)))(int) {
    return (void (*)(int))(long)__system(SYS_signal, number, (long)handler, 0);
}
