/* A `jmp_buf` with room for floating-point registers. It comes with functions
   of other names, so that code compiled without this header keeps the library's own. */
#pragma GCC system_header
#include_next <setjmp.h>

#if defined(__ARM_FP) && !defined(jmp_buf)
#define jmp_buf __freestd_jmp_buf
#define setjmp __freestd_setjmp
#define longjmp __freestd_longjmp

_BEGIN_STD_C
typedef int jmp_buf[26];
int setjmp(jmp_buf) __attribute__((__returns_twice__));
void longjmp(jmp_buf, int) __attribute__((__noreturn__));
_END_STD_C
#endif
