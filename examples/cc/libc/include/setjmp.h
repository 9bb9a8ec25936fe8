#ifndef _FREECC_SETJMP_H
#define _FREECC_SETJMP_H
typedef long long jmp_buf[6];
int setjmp(jmp_buf);
_Noreturn void longjmp(jmp_buf, int);
#endif
