#ifndef _FREECC_SYS_STAT_H
#define _FREECC_SYS_STAT_H
#include <sys/types.h>
struct stat {
    off_t st_size;
    mode_t st_mode;
};
#define S_IFMT 0170000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_ISDIR(mode) (((mode)&S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
int stat(const char *, struct stat *), mkdir(const char *, mode_t);
#endif
