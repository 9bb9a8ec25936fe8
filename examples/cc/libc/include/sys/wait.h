#ifndef _FREECC_SYS_WAIT_H
#define _FREECC_SYS_WAIT_H
#include <sys/types.h>
#define WNOHANG 1
#define WTERMSIG(status) ((status)&0x7f)
#define WEXITSTATUS(status) ((status) >> 8 & 0xff)
#define WIFEXITED(status) (WTERMSIG(status) == 0)
#define WIFSIGNALED(status) (WTERMSIG(status) != 0)
pid_t wait(int *), waitpid(pid_t, int *, int);
#endif
