#ifndef _FREECC_SYS_TYPES_H
#define _FREECC_SYS_TYPES_H
#include <stddef.h>
typedef long ssize_t, off_t;
typedef int pid_t;
typedef unsigned mode_t;
#endif
