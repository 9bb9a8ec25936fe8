#include <stdio.h>
#include <string.h>
#define SHOW(array) do { for (size_t i = 0; i < sizeof(array) / sizeof(int); i++) { int v; memcpy(&v, (const char *)&(array) + i * sizeof v, sizeof v); printf("%d ", v); } puts(""); } while (0)
/* Shows an object of ints as both a static and an automatic one. */
#define BOTH(declaration, ...) do { { static declaration = __VA_ARGS__; SHOW(x); } { declaration = __VA_ARGS__; SHOW(x); } } while (0)
//// the_rest_is_zero
static void dirty(void) { volatile int junk[40]; for (int i = 0; i < 40; i++) junk[i] = -1; }
static void clean(void) { BOTH(int x[9], {1, 2}); BOTH(int x[3][3], {{1}, {2, 3}}); }
int main(void) { dirty(); clean(); }
//// length_from_the_list
int main(void) { BOTH(int x[], {1, 2, 3,}); BOTH(int x[][2], {1, 2, 3}); BOTH(int x[], {[5] = 1, 2, [1] = 3}); }
//// braces_may_be_left_out
struct s { int a[2]; struct { int b, c; } in[2]; int d; };
int main(void) { BOTH(struct s x, {1, 2, 3, 4, 5, 6, 7}); BOTH(struct s x, {{1}, 2, 3, {4}, 5}); BOTH(struct s x[], {1, 2, {{3}}, 4, {{5}}}); }
//// designators_resume_in_order
struct s { int a, b[3], c; };
int main(void) { BOTH(struct s x, {.b[1] = 1, 2, 3}); BOTH(struct s x, {.c = 1, .a = 2, 3}); BOTH(struct s x[2], {[0].c = 1, 2, [1].b = {3, 4}, 5}); }
//// later_designators_override
struct p { int x, y; };
int main(void) { BOTH(int x[3], {1, 2, 3, [1] = 9}); BOTH(struct p x[2], {[0].x = 1, [0].y = 2, [1] = {3, 4}, [0] = {5}}); BOTH(struct p x[1], {{1, 2}, [0].x = 7}); }
//// pointers_are_overridden_too
static const char *names[] = {[2] = "c", [0] = "wrong", "b", [0] = "a", [3] = "gone", [3] = 0};
int main(void) { for (int i = 0; i < 4; i++) puts(names[i] ? names[i] : "null"); }
//// unions_take_one_member
union u { int one; int three[3]; }; struct s { union u u; int after; };
int main(void) { BOTH(union u x, {.three = {1, 2}}); BOTH(struct s x, {.u.three[1] = 4, 5, 6}); static struct s first = {7, 8}; SHOW(first); }
//// character_arrays
int main(void) {
    char exact[3] = "abc", roomy[6] = "ab", braced[] = {"xyz"}, rows[][4] = {"one", "to", {'x'}}; static unsigned char high[] = "\xff\x80"; static signed char fixed[2][3] = {"abc", "d"};
    printf("%.3s %d %d %d %s %d %d %.4s\n", exact, roomy[5], (int)sizeof braced, (int)sizeof rows, rows[1], rows[2][3], high[0], (char *)fixed);
}
//// strings_inside_structs
struct entry { char key[4]; const char *value; int n; };
static struct entry table[] = {"ab", "first", 1, {"cde", "second"}, [3].key = "z"};
int main(void) { struct entry local[] = {{.value = "v", .key = {"k"}}, "q", "w", 5}; printf("%s %s %s %d %s %s %d\n", table[1].key, table[0].value, table[3].key, (int)(sizeof table / sizeof *table), local[0].key, local[1].value, local[1].n); }
//// scalars_in_braces
int main(void) { int a = {3}; static double d = {1.5,}; const char *s = {"text"}; struct { int v; } w = {{4}}; printf("%d %g %s %d\n", a, d, s, w.v); }
//// automatic_values_are_computed
struct p { int x, y; }; static int square(int v) { return v * v; }
int main(void) { for (int i = 1; i < 4; i++) { struct p a = {i, square(i)}, b = a; struct { struct p first, second; int z[2]; } x = {b, i, -i, {a.y + 1}}; SHOW(x); x.z[1] = 99; } }
//// compound_literals_are_objects
struct p { int x, y; }; static int length(const struct p *v) { return v->x + v->y; }
int main(void) { int *a = (int[]){1, 2, 3}; a[1] = 7; int *n = &(int){5}; ++*n; (struct p){0}.x = 3; printf("%d %d %d %d\n", a[1], *n, length(&(struct p){.y = 4}), (int)sizeof (char[]){"four"}); }
//// compound_literals_start_afresh
int main(void) { for (int i = 0; i < 3; i++) { int *p = (int[3]){i}; printf("%d %d\n", p[0], p[2]); p[2] = 50; } }
//// compound_literals_at_file_scope
struct tree { int v; struct tree *left, *right; };
static struct tree *root = &(struct tree){2, &(struct tree){1}, &(struct tree){4, .left = &(struct tree){3}}}; static int *primes = (int[]){2, 3, 5};
static void walk(struct tree *t) { if (t) walk(t->left), printf("%d", t->v++), walk(t->right); }
int main(void) { walk(root); walk(root); printf(" %d\n", primes[2]); }
//// static_locals_persist
static int counter(void) { static int n = 10; return n++; }
static int other(void) { static int n; { static int n = 100; n++; } static int *p = &n; return *p += 2; }
int main(void) { for (int i = 0; i < 3; i++) printf("%d %d\n", counter(), other()); }
//// tentative_definitions
int a; int a; int a = 3; extern int a; static int b; extern int b; int c[]; int c[4]; extern int d[]; int d[] = {1, 2}; extern int e[3]; int e[] = {1}; struct late f; struct late { int v; };
int main(void) { printf("%d %d %d %d %d %d\n", a, b, (int)sizeof c, (int)sizeof d, (int)sizeof e, f.v); }
//// bit_field_initialisers
struct s { int a : 3, : 4, b : 9; unsigned c : 16, d : 1; };
int main(void) { static struct s x = {-2, 200, 65535, 1}, z = {.c = 7, .a = 1, .c = 8}; struct s y = {.b = -3, 9}; printf("%d %d %d %d %d %d %d %d %d\n", x.a, x.b, x.c, x.d, y.a, y.b, y.c, z.a, z.c); }
//// lookup_table_by_character
static const unsigned char kind[256] = {['0'] = 1, 1, 1, ['a'] = 2, 2, ['_'] = 3, [255] = 4};
int main(void) { for (const char *p = "01239ab_c\377"; *p; p++) putchar('0' + kind[(unsigned char)*p]); }
//// large_zeroed_objects
static int big[6000]; static struct { char head; long long body[500]; } partly = {1};
int main(void) { long long sum = partly.head; big[5999] = 5; for (int i = 0; i < 6000; i++) sum += big[i] + partly.body[i % 500]; printf("%lld\n", sum); }
//// constant_expressions
enum { A = (3 > 2) + (1 ? 4 : 5), B = sizeof(int[A]) / 2, C = (char)300, D = !0 + ~0 + (0 && 1 / 1), E = (int)2.9 };
_Static_assert(A == 5 && B == 10, "arithmetic"); struct s { int v; _Static_assert(C == 44, "casts"); };
int main(void) { _Static_assert(sizeof(struct s) == sizeof(int), "in a block"); BOTH(int x[E + 3], {A, B, C, D, 1 << E}); }
