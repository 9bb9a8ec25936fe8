/* Beside gcc's own <stdint.h>, newlib defines PRId64 and its like only after this. */
#pragma GCC system_header
#include <sys/types.h>

#include_next <inttypes.h>
