#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef FOLDER
#define FOLDER ""
#endif
static uint64_t seed = 88172645463325252;
static inline uint64_t random_bits(void) { seed ^= seed << 13; seed ^= seed >> 7; return seed ^= seed << 17; }
static inline double random_double(void) { uint64_t bits = random_bits() & ~(1ULL << 52); double d; memcpy(&d, &bits, sizeof d); return d; }
//// printf_integer_flags
int main(void) {
    static const char *formats[] = {"%d", "%5d", "%-5d|", "%05d", "%+d", "% d", "%.3d", "%8.3d", "%-+8.0d|", "%u", "%#x", "%#08X", "%#o", "%#.0o", "%hhd", "%hu", "%i"};
    for (int f = 0; f < 17; f++, puts("")) for (int i = 0; i < 4; i++) printf(formats[f], (int[]){0, 42, -200, INT_MIN}[i]), putchar(' ');
}
//// printf_wide_integers
#include <inttypes.h>
int main(void) { printf("%lld %llu %llo %#llx %20lld|%ld %zu %td %jd %" PRIu64 " %" PRIx32 "\n", LLONG_MIN, ULLONG_MAX, ULLONG_MAX, 1ULL << 63, -1LL, -5L, sizeof(char), (char *)&seed - (char *)&seed, INTMAX_MAX, UINT64_C(1) << 40, UINT32_C(255)); }
//// printf_strings_and_stars
int main(void) { int n, count = printf("[%s] [%8s] [%-8s] [%.2s] [%*s] [%*s] [%.*s] [%.*s] [%3c] [%%]%n\n", "abc", "abc", "abc", "abc", 5, "x", -5, "x", 1, "yz", -1, "yz", 'c', &n); printf("%d %d %p\n", count, n, (void *)0); }
//// printf_floating_flags
int main(void) {
    static const char *formats[] = {"%f", "%.0f", "%#.0f", "%12.3f", "%-12.1e|", "%+012.2E", "%g", "%#g", "%.0g", "%.10G", "% .3a", "%A", "%.0a"};
    double values[] = {0, -0.0, 0.5, 1.5, 2.5, -9.9996, 123456.789, 1e-5, 0.0001, 1e6, 1e21, INFINITY, NAN};
    for (int f = 0; f < 13; f++, puts("")) for (int i = 0; i < 13; i++) printf(formats[f], values[i]), putchar(' ');
}
//// printf_is_exact
int main(void) { printf("%.60f\n%f\n%.1080f\n%.30e\n", 0.1, 1.7976931348623157e308, 4.9406564584124654e-324, 2.2250738585072009e-308); for (int i = 0; i < 40; i++) { double d = random_double(); printf("%.17g %.*e %a\n", d, i, d, d); } }
//// snprintf_truncates
int main(void) { char b[8] = "unused"; int n = snprintf(b, 0, "%d", 12345); printf("%d %s\n", n, b); n = snprintf(b, sizeof b, "%s-%05d", "abc", 42); printf("%d %s\n", n, b); n = sprintf(b, "%c%c", 'o', 'k'); printf("%d %s %d\n", n, b, snprintf(NULL, 0, "%f", 1e10)); }
//// strtol_bases_and_ends
int main(void) {
    static const char *texts[] = {"  42abc", "-0x1F", "0755", "0x", "+", "", "zz", "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-18446744073709551616", "-1"};
    for (int i = 0; i < 12; i++) { char *end; errno = 0; long long v = strtoll(texts[i], &end, 0); int range = errno == ERANGE; printf("%lld %d %d %llu %lld\n", v, (int)(end - texts[i]), range, strtoull(texts[i], NULL, 16), strtoll(texts[i], NULL, 36)); }
    printf("%d %ld %lu\n", atoi(" -12x"), atol("77"), strtoul("101", NULL, 2));
}
//// strtod_edges
int main(void) {
    static const char *texts[] = {"1.5e3x", " -.25", "1e", "1e+", ".", "-", "0x1.8p1", "0x", "0x.1", "inf", "-INFINITY", "nan", "1e400", "1e-400", "4.9e-324", "2.47e-324", "2.48e-324", "9007199254740993", "9007199254740993.0000000001", "1.7976931348623158e308", "1.7976931348623159e308", "000.000", "1.00000005960464478", "1e-45", "3.5e38"};
    for (int i = 0; i < 25; i++) { char *end; errno = 0; double v = strtod(texts[i], &end); int range = errno == ERANGE; printf("%a %d %d %a\n", v, (int)(end - texts[i]), range, strtof(texts[i], NULL)); }
}
//// doubles_survive_text
int main(void) { int exact = 0; char b[40]; for (int i = 0; i < 60; i++) { double d = random_double(); sprintf(b, "%.17g", d); exact += atof(b) == d; sprintf(b, "%.*e", i % 16, d); printf("%a\n", atof(b)); } printf("%d\n", exact); }
//// sscanf_numbers
int main(void) {
    int a, b, c, n; unsigned x; short s; signed char t; long long w; float f; double d, e;
    int got = sscanf(" 12 0x1f,017 ff -3 4 123456789012 1.5e2 -0x1p-1 inf", "%d %i,%i %x %hd %hhd %lld %f %lf %lg%n", &a, &b, &c, &x, &s, &t, &w, &f, &d, &e, &n);
    printf("%d: %d %d %d %u %d %d %lld %g %g %g %d\n", got, a, b, c, x, s, t, w, f, d, e, n);
    got = sscanf("20240131", "%4d%2d%2d", &a, &b, &c); printf("%d %d %d %d\n", got, a, b, c);
    printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1;2", "%d,%d", &a, &b));
}
//// sscanf_text
int main(void) { char key[9], value[9], rest[9], c; int got = sscanf("name = some thing;50% x]y-z", "%8[a-z] = %8[^;]%*[^;];%*d%% %c%8[]y-]", key, value, &c, rest); printf("%d %s|%s|%c|%s\n", got, key, value, c, rest); got = sscanf("  ab cdef", "%s%3s", key, value); printf("%d %s %s\n", got, key, value); }
//// character_classes
int main(void) {
    int (*tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit};
    for (int t = 0; t < 12; t++) { unsigned hash = 0; for (int c = EOF; c < 256; c++) hash = hash * 3 + !!tests[t](c); printf("%x\n", hash); }
    printf("%c%c%c%c %d\n", toupper('a'), toupper('1'), tolower('Z'), tolower('['), tolower(EOF));
}
//// copying_strings
int main(void) { char b[16]; memset(b, '#', sizeof b); strncpy(b, "ab", 4); printf("%d %c ", b[3], b[4]); strcat(strcpy(b, "one"), "two"); strncat(b, "three", 2); memmove(b + 1, b, 4); memmove(b + 4, b + 6, 3); char *copy = strdup(b); printf("%s %d\n", copy, (int)strlen(copy)); free(copy); }
//// comparing_strings
static int sign(int v) { return (v > 0) - (v < 0); }
int main(void) { const char *s[] = {"", "a", "ab", "aB", "\xe9"}; for (int i = 0; i < 5; i++, puts("")) for (int j = 0; j < 5; j++) printf("%d%d%d%d ", sign(strcmp(s[i], s[j])), sign(strncmp(s[i], s[j], 1)), sign(memcmp(s[i], s[j], 1)), sign(strcasecmp(s[i], s[j]))); }
//// searching_strings
int main(void) { const char *s = "mississippi river"; printf("%s|%s|%s|%s|%s|%d %d %d %d %d\n", strchr(s, 's'), strrchr(s, 's'), strstr(s, "issip"), strpbrk(s, "pr"), (char *)memchr(s, ' ', 17), (int)strspn(s, "mis"), (int)strcspn(s, "v"), !strstr(s, "rivers"), (int)(strchr(s, 0) - s), strstr(s, "") == s); }
//// tokenising
int main(void) { char line[] = ",,alpha, beta;;gamma ,"; for (char *t = strtok(line, ",; "); t; t = strtok(NULL, ",; ")) printf("<%s>", t); printf("%d\n", !strtok(NULL, ",")); }
//// qsort_and_bsearch
static int ascending(const void *a, const void *b) { return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b); }
int main(void) {
    static int v[300];
    for (int n = 0; n <= 300; n = n * 2 + 1) { unsigned hash = 0; for (int i = 0; i < n; i++) v[i] = random_bits() % 100; qsort(v, n, sizeof *v, ascending); for (int i = 0; i < n; i++) hash = hash * 31 + v[i]; printf("%x %d\n", hash, bsearch(&(int){50}, v, n, sizeof *v, ascending) != NULL); }
}
//// qsort_of_records
struct person { char name[7]; unsigned char age; char pad[3]; };
static int by_age(const void *a, const void *b) { const struct person *p = a, *q = b; return p->age != q->age ? p->age - q->age : strcmp(p->name, q->name); }
int main(void) { struct person v[] = {{"zoe", 30}, {"al", 41}, {"bea", 30}, {"cy", 7}, {"dee", 99}}; qsort(v, 5, sizeof *v, by_age); for (int i = 0; i < 5; i++) printf("%s ", v[i].name); }
//// heap_churn
int main(void) {
    static unsigned char *blocks[48]; static size_t sizes[48]; int bad = 0;
    for (int step = 0; step < 1500; step++) {
        size_t i = random_bits() % 48, size = random_bits() % (step % 9 ? 40 : 900) + 1;
        for (size_t k = 0; k < sizes[i]; k++) bad += blocks[i][k] != i;
        if (step % 3 == 0) { free(blocks[i]); blocks[i] = step % 2 ? calloc(size, 1) : malloc(size); bad += step % 2 && blocks[i][size - 1]; }
        else { blocks[i] = realloc(blocks[i], size); bad += sizes[i] && blocks[i][(size < sizes[i] ? size : sizes[i]) - 1] != i; }
        bad += (uintptr_t)blocks[i] % 8; memset(blocks[i], i, sizes[i] = size);
    }
    printf("%d\n", bad);
}
//// impossible_allocations_fail
int main(void) { volatile size_t huge = SIZE_MAX; char *p = malloc(4); strcpy(p, "ok"); printf("%d %d %d ", !malloc(huge), !calloc(huge / 2, 4), !realloc(p, huge - 8)); printf("%s %d\n", p, errno == ENOMEM); free(p); free(NULL); }
//// random_numbers_repeat
int main(void) { printf("%d ", rand()); srand(42); for (int i = 0; i < 40; i++) printf("%d ", rand() % 1000); srand(-7); printf("%d\n", rand()); }
//// quotients_and_magnitudes
int main(void) { div_t d = div(-7, 2); ldiv_t l = ldiv(100, -7); lldiv_t w = lldiv(1LL << 50, 1000); printf("%d %d %ld %ld %lld %lld %d %ld %lld\n", d.quot, d.rem, l.quot, l.rem, w.quot, w.rem, abs(-3), labs(-4), llabs(-(1LL << 40))); }
//// exit_runs_handlers
static void first(void) { printf("first"); } static void second(void) { printf("second "); } static void leave(void) { exit(3); }
int main(void) { atexit(first); atexit(second); printf("main "); leave(); puts("not reached"); }
//// longjmp_unwinds
#include <setjmp.h>
static jmp_buf top; static void dive(int n, int code) { if (n == 0) longjmp(top, code); dive(n - 1, code); puts("not reached"); }
int main(void) { volatile int tries = 0; int kept = (int)(random_bits() % 100); switch (setjmp(top)) { case 0: tries++; dive(5, 7); break; case 7: tries++; dive(2, 0); break; case 1: printf("%d %d\n", tries, kept); } }
//// nested_exception_handlers
#include <setjmp.h>
static struct handler { jmp_buf jump; struct handler *outer; } *current; static int thrown;
static void throw(int code) { struct handler *h = current; current = h->outer; thrown = code; longjmp(h->jump, 1); }
static void guarded(int depth) { struct handler h = {.outer = current}; current = &h; if (!setjmp(h.jump)) { depth ? guarded(depth - 1) : throw(1); current = h.outer; } else { printf("%d caught %d\n", depth, thrown); if (depth < 2) throw(thrown * 10); } }
int main(void) { guarded(3); }
//// assertions_that_hold
#include <assert.h>
static int checked(int n) { assert(n > 0 && "positive"); return n; }
#define NDEBUG
#include <assert.h>
int main(void) { int n = 0; assert(++n == 99); printf("%d %d\n", checked(2), n); }
//// transcendental_functions
int main(void) { for (double x = 0.15; x < 1; x += 0.4) printf("%.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.12f %.5f\n", sin(x), cos(x), tan(x), asin(x), acos(x), atan2(x, -2), exp(x), log(x), log10(x), pow(x, 2.5), cbrt(x), tanh(x), expm1(x), log1p(x), asinh(x) + acosh(1 + x), atanh(x) + exp2(x), sinf(x) + sqrtf(x)); }
//// rounding_functions
int main(void) { for (double x = -2.5; x < 3; x += 0.75) { double whole, part = modf(x, &whole); printf("%g %g %g %g %g %ld %g %g %g %g %g\n", floor(x), ceil(x), trunc(x), round(x), rint(x), lround(x), whole, part, fmod(x, 2), remainder(x, 1), fmax(x, 0.1) + fmin(x, NAN) + fdim(x, 1)); } }
//// taking_doubles_apart
int main(void) { double v[] = {0, -1, 0.3, 1e300, 5e-324, INFINITY}; for (int i = 0; i < 6; i++) { int e; double m = frexp(v[i], &e); printf("%a %d %a %a %a %g %d%d%d%d\n", m, e, ldexp(v[i], -1073), ldexp(v[i], 100), nextafter(v[i], 1), copysign(2, v[i]), !!isinf(v[i]), !!isnan(v[i] - v[i]), !!isnormal(v[i]), !!signbit(v[i])); } }
//// calendar
#include <time.h>
int main(void) {
    time_t moments[] = {0, 951782400, 1709251199, -86401, 4102444800, 1609459200}; char b[160];
    for (int i = 0; i < 6; i++) { struct tm *t = gmtime(&moments[i]); strftime(b, sizeof b, "%F %T %a %B %j %U %W %G-%V %u %y %I%p %D %e %%", t); printf("%s %s", b, asctime(t)); }
    struct tm t = {.tm_year = 123, .tm_mon = 13, .tm_mday = 31, .tm_hour = 12}; mktime(&t); printf("%d %d %d %d %d %d\n", t.tm_year, t.tm_mon, t.tm_mday, t.tm_wday, (int)strftime(b, 4, "%Y", &t), clock() >= 0);
}
//// text_file_round_trip
int main(void) {
    FILE *f = fopen(FOLDER "lines.txt", "w"); char line[12]; int n; double d;
    fprintf(f, "%d %g\n", 42, 2.5); fputs("a line that is long\nlast", f); fclose(f);
    f = fopen(FOLDER "lines.txt", "a"); fputc('!', f); printf("%ld\n", ftell(f)); fclose(f);
    f = fopen(FOLDER "lines.txt", "r"); printf("%d ", fscanf(f, "%d %lf ", &n, &d)); printf("%d %g\n", n, d);
    while (fgets(line, sizeof line, f)) printf("<%s>", line);
    printf("%d %d\n", !!feof(f), ferror(f)); fclose(f); return remove(FOLDER "lines.txt");
}
//// binary_file_seeks
int main(void) {
    FILE *f = fopen(FOLDER "numbers.bin", "w+b"); static int v[400]; int x;
    for (int i = 0; i < 400; i++) v[i] = i * i;
    printf("%d ", (int)fwrite(v, sizeof *v, 400, f)); fseek(f, 40, SEEK_SET); fread(&x, sizeof x, 1, f); printf("%d %ld ", x, ftell(f));
    fseek(f, 4, SEEK_CUR); fwrite(&(int){-1}, sizeof x, 1, f); fseek(f, -8, SEEK_END); printf("%d ", (int)fread(v, sizeof *v, 5, f));
    rewind(f); ungetc(fgetc(f) + 7, f); printf("%d ", (int)fread(v, sizeof *v, 400, f)); printf("%d %d %d\n", v[0], v[12], v[399]); fclose(f); return remove(FOLDER "numbers.bin");
}
//// file_errors
int main(void) {
    printf("%d ", !fopen(FOLDER "missing.txt", "r")); printf("%s\n", strerror(errno));
    FILE *f = fopen(FOLDER "old.txt", "w"); printf("%d ", fgetc(f)); printf("%d ", !!ferror(f)); clearerr(f); printf("%d\n", ferror(f)); fclose(f);
    printf("%d ", rename(FOLDER "old.txt", FOLDER "new.txt")); printf("%d ", remove(FOLDER "old.txt")); printf("%d %d\n", remove(FOLDER "new.txt"), getchar());
}
