/* Has the library declare the calls that freestd adds. */
#pragma GCC system_header
#include_next <sys/features.h>

#ifndef _POSIX_TIMERS
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 200809L
#define _POSIX_CPUTIME 200809L
#define _POSIX_CLOCK_SELECTION 200809L
#define _POSIX_PRIORITY_SCHEDULING 200809L
#endif
