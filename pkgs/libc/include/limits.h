/* Beside newlib, gcc's own <limits.h> leaves out POSIX's limits. */
#pragma GCC system_header
#include_next <limits.h>

#ifndef PATH_MAX
#include <sys/syslimits.h>
#endif
