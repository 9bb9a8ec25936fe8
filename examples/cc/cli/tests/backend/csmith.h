/* Stands in for csmith's own header, which costs more to compile than a program does. */
#include <limits.h>
#include <stdint.h>

int printf(const char *, ...);
int strcmp(const char *, const char *);

#define STATIC static inline
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)
float fabsf(float), ldexpf(float, int);
double fabs(double), ldexp(double, int);
#include <float.h>
#include <safe_math.h>

static uint64_t crc32_context;

static void crc32_gentab(void) {}

static void transparent_crc(uint64_t value, const char *name, int verbose) {
    crc32_context = (crc32_context ^ value ^ crc32_context >> 29) * 0x9e3779b97f4a7c15u + 1;
    if (verbose) printf("%s %llx\n", name, (unsigned long long)value);
}

#ifdef ORACLE
/* About one program in eight never ends. This stops it after 20 ms of processor time. */
int setitimer(int, const long *, void *);
static void platform_main_begin(void) { setitimer(1, (long[]){0, 0, 0, 20000}, 0); }
#else
static void platform_main_begin(void) {}
#endif

static void platform_main_end(uint64_t checksum, int verbose) {
    (void)verbose;
    printf("checksum %llx\n", (unsigned long long)checksum);
}
