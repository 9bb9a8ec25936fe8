/* Adds the locks of streams, which picolibc does not declare. */
#pragma GCC system_header
#include_next <stdio.h>

#ifdef __PICOLIBC__
__BEGIN_DECLS
void flockfile(FILE *);
int ftrylockfile(FILE *);
void funlockfile(FILE *);
__END_DECLS
#endif
