/* glibc asks for single names with __need_ macros; it gets them all. */
#ifndef _FREECC_STDDEF_H
#define _FREECC_STDDEF_H
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef int wchar_t;
typedef long double max_align_t;
#define offsetof(type, member) __builtin_offsetof(type, member)
#ifndef NULL
#define NULL ((void *)0)
#endif
#endif
