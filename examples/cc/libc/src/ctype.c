/* Character classes, in the "C" locale. */
#include "internal.h"
#include <ctype.h>

#define BETWEEN(c, first, last) ((unsigned)(c) - (first) <= (last) - (first))

int isdigit(int c) { return BETWEEN(c, '0', '9'); }
int islower(int c) { return BETWEEN(c, 'a', 'z'); }
int isupper(int c) { return BETWEEN(c, 'A', 'Z'); }
int isalpha(int c) { return islower(c | 0x20); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isxdigit(int c) { return isdigit(c) || BETWEEN(c | 0x20, 'a', 'f'); }
int isblank(int c) { return c == ' ' || c == '\t'; }
int isspace(int c) { return c == ' ' || BETWEEN(c, '\t', '\r'); }
int iscntrl(int c) { return BETWEEN(c, 0, 0x1f) || c == 0x7f; }
int isprint(int c) { return BETWEEN(c, ' ', '~'); }
int isgraph(int c) { return BETWEEN(c, '!', '~'); }
int ispunct(int c) { return isgraph(c) && !isalnum(c); }
int tolower(int c) { return isupper(c) ? c + 0x20 : c; }
int toupper(int c) { return islower(c) ? c - 0x20 : c; }

int __digit_value(int c) { return isdigit(c) ? c - '0' : isalpha(c) ? (c | 0x20) - 'a' + 10 : 36; }
