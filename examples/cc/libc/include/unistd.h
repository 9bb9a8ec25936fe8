#ifndef _FREECC_UNISTD_H
#define _FREECC_UNISTD_H
#include <sys/types.h>
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
ssize_t read(int, void *, size_t), write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int close(int), isatty(int), pipe(int[2]), dup2(int, int);
int unlink(const char *), rmdir(const char *), chdir(const char *);
char *getcwd(char *, size_t);
void *sbrk(long);
unsigned sleep(unsigned);
int usleep(unsigned);
pid_t fork(void), getpid(void);
int execve(const char *, char *const[], char *const[]), execv(const char *, char *const[]);
_Noreturn void _exit(int);
#endif
