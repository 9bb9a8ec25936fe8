#include <stdarg.h>
#include <stdio.h>
//// twelve_integer_arguments
static long long weigh(char a, short b, int c, long long d, int e, long long f, unsigned char g, int h, long long i, short j, int k, signed char l) { return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k + 12 * l; }
int main(void) { printf("%lld\n", weigh(1, -2, 3, 1LL << 40, 5, -6, 250, 8, -(1LL << 35), 10, 11, -12)); }
//// twenty_mixed_arguments
static void show(double a, int b, float c, double d, int e, double f, float g, int h, double i, double j, int k, double l, float m, int n, double o, int p, int q, float r, int s, double t) { printf("%g %d %g %g %d %g %g %d %g %g %d %g %g %d %g %d %d %g %d %g\n", a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t); }
int main(void) { show(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20.5); }
//// arguments_change_places
static int turn(int n, int a, int b, int c, int d, int e, int f, int g) { return n ? turn(n - 1, g, a, b, c, d, f, e) : ((((((a * 8 + b) * 8 + c) * 8 + d) * 8 + e) * 8 + f) * 8 + g); }
int main(void) { for (int n = 0; n < 5; n++) printf("%o\n", turn(n, 1, 2, 3, 4, 5, 6, 7)); }
//// calls_inside_arguments
static int add(int a, int b, int c) { return a + 2 * b + 3 * c; } static double half(double x) { return x / 2; }
int main(void) { printf("%d %g\n", add(add(1, 2, 3), add(4, add(5, 6, 7), 8), half(18)), half(add(1, 1, 1)) + half(half(1))); }
//// values_live_across_calls
static int noise(int n) { return n < 2 ? n : noise(n - 1) + noise(n - 2); }
int main(void) {
    int a = noise(3), b = noise(4), c = noise(5), d = noise(6), e = noise(7), f = noise(8), g = noise(9), h = noise(10); double x = a / 3.0, y = b / 7.0;
    for (int i = 0; i < 3; i++) { a += noise(i) + h; b ^= c; c += d * noise(4); d -= e; e += f; f ^= g + noise(2); g += a; x += y * noise(5); }
    printf("%d %d %d %d %d %d %d %d %f\n", a, b, c, d, e, f, g, h, x);
}
//// mutual_recursion
static int odd(unsigned); static int even(unsigned n) { return n ? odd(n - 1) : 1; } static int odd(unsigned n) { return n ? even(n - 1) : 0; }
static int male(int); static int female(int n) { return n ? n - male(female(n - 1)) : 1; } static int male(int n) { return n ? n - female(male(n - 1)) : 0; }
int main(void) { for (int n = 0; n < 15; n++) printf("%d%d%d ", even(n), male(n), female(n)); }
//// ackermann
static int ackermann(int m, int n) { return !m ? n + 1 : !n ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1)); }
int main(void) { printf("%d %d\n", ackermann(2, 5), ackermann(3, 3)); }
//// recursion_keeps_local_addresses
struct frame { int depth; const struct frame *up; };
static int descend(int n, const struct frame *up) { struct frame here = {n, up}; if (n) return descend(n - 1, &here); int sum = 0; for (up = &here; up; up = up->up) sum = sum * 3 + up->depth; return sum; }
int main(void) { printf("%d\n", descend(8, NULL)); }
//// table_of_function_pointers
static int add(int a, int b) { return a + b; } static int subtract(int a, int b) { return a - b; } static int times(int a, int b) { return a * b; }
static int (*const operations[])(int, int) = {add, &subtract, *times};
int main(void) { for (int i = 0; i < 3; i++) printf("%d %d %d\n", operations[i](7, 3), (**operations[i])(2, 5), operations[i] == times); }
//// function_returning_a_function
static int up(int v) { return v + 1; } static int down(int v) { return v - 1; }
static int (*pick(int rising))(int) { return rising ? up : down; }
static int (*(*table(void))[2])(int) { static int (*both[2])(int) = {up, down}; return &both; }
int main(void) { int (*(*chooser)(int))(int) = pick; printf("%d %d %d\n", pick(1)(5), chooser(0)(5), (*table())[1](9)); }
//// library_function_by_pointer
#include <string.h>
static size_t (*measure)(const char *) = strlen; static void *(*copy)(void *, const void *, size_t) = memcpy;
int main(void) { int (*print)(const char *, ...) = printf; char b[4]; copy(b, "abc", 4); print("%d %.1f %s\n", (int)measure("four"), 2.5, b); }
//// closures_by_context
typedef void visitor(int, void *); static visitor sum, largest;
static void each(const int *v, int n, visitor f, void *context) { while (n--) f(*v++, context); }
static void sum(int v, void *total) { *(int *)total += v; } static void largest(int v, void *best) { int *b = best; if (v > *b) *b = v; }
int main(void) { int v[] = {3, 9, 4}, s = 0, m = 0; each(v, 3, sum, &s); each(v, 3, largest, &m); printf("%d %d\n", s, m); }
//// state_machine_of_functions
struct state { struct state (*run)(char); }; static struct state outside(char), inside(char);
static struct state outside(char c) { return (struct state){c == '"' ? inside : outside}; }
static struct state inside(char c) { putchar(c == '"' ? '\n' : c); return (struct state){c == '"' ? outside : inside}; }
int main(void) { struct state s = {outside}; for (const char *p = "say \"hi\" and \"bye\"."; *p; p++) s = s.run(*p); }
//// variadic_sum
static long long sum(int n, ...) { va_list ap; long long s = 0; va_start(ap, n); while (n--) s = s * 2 + va_arg(ap, int); va_end(ap); return s; }
int main(void) { char c = -3; printf("%lld %lld %lld\n", sum(0), sum(2, c, (short)4), sum(12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)); }
//// variadic_of_every_type
static void show(double first, const char *kinds, ...) {
    va_list ap; va_start(ap, kinds); printf("%g", first);
    for (; *kinds; kinds++) *kinds == 'd' ? printf(" %g", va_arg(ap, double)) : *kinds == 'l' ? printf(" %lld", va_arg(ap, long long)) : *kinds == 's' ? printf(" %s", va_arg(ap, char *)) : printf(" %u", va_arg(ap, unsigned));
    va_end(ap);
}
int main(void) { show(0.5, "dulsdddlddudddsl", 1.5f, 2u, 3LL << 40, "four", 5., 6., 7., -8LL, 9., 10., 11u, 12., 13., 14., "end", 15LL); }
//// variadic_structs
struct small { char c; short s; }; struct mixed { double d; int i; }; struct large { int v[9]; };
static void take(int n, ...) { va_list ap; va_start(ap, n); while (n--) { struct small s = va_arg(ap, struct small); struct mixed m = va_arg(ap, struct mixed); printf("%d %g %d %d\n", s.s, m.d, m.i, va_arg(ap, struct large).v[8]); } va_end(ap); }
int main(void) { struct small s = {1, 2}; struct mixed m = {3.5, 4}; struct large l = {{[8] = 5}}; take(4, s, m, l, s, m, l, s, m, l, s, m, l); }
//// va_copy_reads_twice
static double deviation(int n, ...) {
    va_list a, b; double mean = 0, sum = 0; va_start(a, n); va_copy(b, a);
    for (int i = 0; i < n; i++) mean += va_arg(a, double) / n;
    for (int i = 0; i < n; i++) { double d = va_arg(b, double) - mean; sum += d * d; }
    va_end(a); va_end(b); return sum / n;
}
int main(void) { printf("%g\n", deviation(4, 2.0, 4.0, 4.0, 6.0)); }
//// va_list_is_handed_on
static int next(va_list *ap) { return va_arg(*ap, int); }
static void report(const char *format, ...) { va_list ap; va_start(ap, format); printf("[%d] ", next(&ap)); vprintf(format, ap); va_end(ap); va_start(ap, format); printf("again %d\n", next(&ap)); va_end(ap); }
int main(void) { report("%s %.2f\n", 7, "pi", 3.14159); }
//// variadic_calls_nest
static int first(int n, ...) { va_list ap; va_start(ap, n); int a = va_arg(ap, int), b = n ? first(n - 1, a + 1, 0) : 0, c = va_arg(ap, int); va_end(ap); return a + b + c; }
int main(void) { printf("%d %d %d\n", 1, first(3, first(0, 5, 6), 100), 2); }
//// old_style_definitions
static double scale(x, factor, name) float x; char factor; char name[]; { return x * factor + name[0]; }
static int later();
int main(void) { printf("%g %d\n", scale(1.5f, 'a' + 256, "\2"), later(2, 3.0)); }
static int later(int a, double b) { return a + (int)b; }
//// inline_definitions
static inline int square(int v) { return v * v; }
inline int cube(int v) { return v * v * v; }
extern inline int cube(int);
int twice(int); inline int twice(int v) { return 2 * v; }
int main(void) { int (*volatile f)(int) = cube; printf("%d %d %d\n", cube(3), f(4), twice(square(5))); }
//// function_names_itself
static const char *who(void) { return __func__; }
int main(void) { printf("%s %s %d\n", who(), __func__, (int)sizeof __func__); }
//// typedef_names_can_be_hidden
typedef int T; typedef T row[2], *pointer; typedef int T;
static int hide(int T) { return T * 2; } static T apply(T (T), T); static T apply(T f(T), T v) { return f(v); }
int main(void) { const row r = {1, 2}; T x = 3; pointer p = &x; { unsigned T = 4; x = T * x; } { enum { T = 1 }; x += T; } struct { T T; } s = {5}; T: printf("%d %d %d %d\n", r[1], *p, apply(hide, (T)6.5), s.T); if (!x) goto T; }
//// declarations_in_blocks
int main(void) { int helper(int), n = 2; extern int shared; long unsigned const static int long odd = 5; register short r = 1; auto signed a = 2; printf("%d %d %llu\n", helper(n), shared + r + a, odd); }
int shared = 40; int helper(int v) { return v + shared; }
//// generic_selection
#define KIND(x) _Generic((x), char: "char", int: "int", unsigned: "unsigned", float: "float", double: "double", char *: "text", const char *: "constant text", default: "other")
int main(void) { const char c = 0; char a[2]; printf("%s %s %s %s %s %s %s %s\n", KIND(c), KIND(c + c), KIND(1u + 1), KIND(1.f * 2), KIND(1.f * 2.), KIND(a), KIND(&c), KIND(1LL)); }
//// arguments_of_main
int main(int argc, char *argv[]) { printf("%d %d %d\n", argc, argv[0] != NULL, argv[argc] == NULL); }
