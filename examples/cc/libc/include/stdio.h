#ifndef _FREECC_STDIO_H
#define _FREECC_STDIO_H
#include <stddef.h>
typedef struct __file FILE;
typedef long fpos_t;
extern FILE __stdin, __stdout, __stderr;
#define stdin (&__stdin)
#define stdout (&__stdout)
#define stderr (&__stderr)
#define EOF (-1)
#define BUFSIZ 512
#define FILENAME_MAX 256
#define FOPEN_MAX 8
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
FILE *fdopen(int, const char *);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
void clearerr(FILE *), rewind(FILE *);
int setvbuf(FILE *, char *, int, size_t);
void setbuf(FILE *, char *);
int fseek(FILE *, long, int);
long ftell(FILE *);
int fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
int remove(const char *), rename(const char *, const char *);
void perror(const char *);

size_t fread(void *, size_t, size_t, FILE *);
int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int);
int fputs(const char *, FILE *), puts(const char *);

int printf(const char *, ...), vprintf(const char *, __builtin_va_list);
int fprintf(FILE *, const char *, ...), vfprintf(FILE *, const char *, __builtin_va_list);
int sprintf(char *, const char *, ...), vsprintf(char *, const char *, __builtin_va_list);
int snprintf(char *, size_t, const char *, ...);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf(const char *, ...), vscanf(const char *, __builtin_va_list);
int fscanf(FILE *, const char *, ...), vfscanf(FILE *, const char *, __builtin_va_list);
int sscanf(const char *, const char *, ...), vsscanf(const char *, const char *, __builtin_va_list);
#endif
