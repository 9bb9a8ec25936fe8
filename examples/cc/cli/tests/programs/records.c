#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
//// layout_and_padding
struct a { char c; int i; short s; }; struct b { char c; double d; struct a inner[2]; char tail; }; union u { char c[5]; int i; };
int main(void) { printf("%d %d %d %d %d\n", (int)sizeof(struct a), (int)sizeof(struct b), (int)sizeof(union u), (int)offsetof(struct b, inner[1].s), (int)(size_t)&((struct b *)0)->tail); }
//// assignment_copies
struct record { char name[10]; int scores[3]; };
int main(void) { struct record a = {"ann", {1, 2, 3}}, b, c; c = b = a; b.name[0] = 'A'; a.scores[2] = 9; a = a; printf("%s %s %d ", b.name, c.name, c.scores[2]); printf("%d\n", (c = a).scores[2]); }
//// passed_by_value_is_a_copy
struct big { int v[20]; }; struct small { short a, b; };
static int spoil(struct big b, struct small s) { b.v[7] = s.a = 99; return b.v[7] + b.v[19] + s.b; }
int main(void) { struct big b = {{[7] = 1, [19] = 2}}; struct small s = {3, 4}; int r = spoil(b, s); printf("%d %d %d\n", r, b.v[7], s.a); }
//// returned_in_every_size
#define SIZE(n) struct s##n { unsigned char b[n]; }; static struct s##n next##n(struct s##n s) { for (int i = 0; i < n; i++) s.b[i] += i + 1; return s; }
#define TRY(n) { struct s##n s = next##n(next##n((struct s##n){{5}})); printf("%d %d\n", s.b[0], s.b[n - 1]); }
SIZE(1) SIZE(2) SIZE(3) SIZE(5) SIZE(7) SIZE(8) SIZE(9) SIZE(12) SIZE(15) SIZE(16) SIZE(17) SIZE(70)
int main(void) { TRY(1) TRY(2) TRY(3) TRY(5) TRY(7) TRY(8) TRY(9) TRY(12) TRY(15) TRY(16) TRY(17) TRY(70) }
//// mixed_integer_and_floating_members
struct di { double d; int i; }; struct ffi { float a, b; int i; }; struct cf { char c; float f; }; struct fff { float v[3]; };
static struct di one(struct ffi s, struct cf t) { return (struct di){s.a * s.b + t.f, s.i + t.c}; }
static struct fff two(struct di s) { return (struct fff){{s.d, s.i, s.d - s.i}}; }
int main(void) { struct fff r = two(one((struct ffi){1.5f, 4, 7}, (struct cf){2, 0.25f})); printf("%g %g %g\n", r.v[0], r.v[1], r.v[2]); }
//// member_of_a_returned_value
struct list { int n, items[4]; };
static struct list range(int n) { struct list l = {n}; while (n--) l.items[n] = n * n; return l; }
int main(void) { printf("%d %d %d\n", range(3).n, range(4).items[3], range(range(3).items[1] + 2).items[2]); }
//// swap_through_a_result
typedef struct { long long a, b, c; } triple;
static triple turn(const triple *t) { triple r; r.a = t->b; r.b = t->c; r.c = t->a; return r; }
int main(void) { triple t = {1, 2, 3}; t = turn(&t); t = (triple){t.c, t.a, t.b * 10}; printf("%lld %lld %lld\n", t.a, t.b, t.c); }
//// union_shares_bytes
union view { double d; uint64_t bits; uint16_t parts[4]; struct { uint32_t low, high; } words; };
static union view negate(union view v) { v.words.high ^= 1u << 31; return v; }
int main(void) { union view v = negate((union view){1.5}); printf("%g %llx %x\n", v.d, (unsigned long long)v.bits, v.parts[3]); }
//// tagged_union_shapes
struct shape { enum { CIRCLE, RECTANGLE, TRIANGLE } kind; union { double radius; struct { int width, height; }; float sides[2]; }; };
static double area(const struct shape *s) { switch (s->kind) { case CIRCLE: return 3 * s->radius * s->radius; case RECTANGLE: return s->width * s->height; default: return s->sides[0] * s->sides[1] / 2; } }
int main(void) { struct shape all[] = {{CIRCLE, {2}}, {RECTANGLE, .width = 3, 4}, {.sides = {3, 5}, .kind = TRIANGLE}}; for (int i = 0; i < 3; i++) printf("%g\n", area(all + i)); }
//// anonymous_members_nest
struct packet { char tag; union { struct { uint8_t low; union { uint8_t high; int8_t signed_high; }; }; uint16_t word; }; };
int main(void) { struct packet p = {.high = 0xfe, .tag = 't'}, *q = &p; q->low = 1; printf("%x %d %d\n", p.word, q->signed_high, (int)offsetof(struct packet, high)); }
//// bit_fields_wrap
struct flags { unsigned a : 3; int b : 4; unsigned c : 1; signed d : 1; _Bool e : 1; };
int main(void) { struct flags f = {0}; for (int i = 0; i < 10; i++) { f.a += 3; f.b -= 3; f.c++; f.d = i; f.e = i & 2; printf("%d %d %d %d %d\n", f.a, f.b, f.c, f.d, f.e); } }
//// bit_fields_promote_to_int
struct s { unsigned narrow : 5, full : 32; };
int main(void) { struct s v = {1, 1}; printf("%d %d %d ", v.narrow - 2 < 0, v.full - 2 < 1, -v.narrow >> 1); printf("%d ", (v.narrow = 35) > -1); printf("%d ", v.narrow++ > -1); printf("%d\n", v.narrow /= -1); }
//// bit_field_layout
struct a { char c; int x : 4, y : 20, z : 9; }; struct b { unsigned x : 3, : 0, y : 2, : 5, z : 1; }; struct c { short s : 9; char c : 7; char d : 2; }; struct d { char c; int : 3; };
int main(void) {
    union { struct a s; unsigned char b[sizeof(struct a)]; } u = {.b = {0}};
    u.s.x = -1; u.s.y = 0x12345; u.s.z = 0x81;
    for (size_t i = 0; i < sizeof u; i++) printf("%02x", u.b[i]);
    printf(" %d %d %d\n", (int)sizeof(struct b), (int)sizeof(struct c), (int)sizeof(struct d));
}
//// wide_bit_fields
struct s { unsigned long long a : 40, b : 24; long long c : 33, d : 31; long long whole : 64; };
static struct s fixed = {0xfedcba9876, 0xabcdef, -5, -7, -9};
int main(void) { struct s v = fixed; v.a += 0x200000000; v.c *= 1000000; v.d ^= 1; printf("%llx %x %lld %d %lld\n", (unsigned long long)v.a, (unsigned)v.b, (long long)v.c, (int)v.d, (long long)v.whole); }
//// bit_fields_leave_neighbours_alone
struct s { char before; unsigned x : 7; char between; unsigned y : 12, z : 12; char after; };
int main(void) { struct s v = {'a', 1, 'b', 2, 3, 'c'}, *p = &v; p->x = -1; p->y = -1; printf("%c %d %c %d %d %c\n", v.before, v.x, v.between, v.y, v.z, v.after); }
//// instruction_decoder
union instruction { uint32_t word; struct { unsigned opcode : 7, rd : 5, funct : 3, rs : 5; int immediate : 12; } i; };
int main(void) { static const union instruction code[] = {{0xffb10093}, {.i = {0x13, 5, 7, 6, 255}}}; for (int n = 0; n < 2; n++) printf("%08x x%d x%d %d\n", code[n].word, code[n].i.rd, code[n].i.rs, code[n].i.immediate); }
//// packed_header
#pragma pack(push, 1)
struct header { char kind; uint32_t length; uint16_t ports[2]; double stamp; struct { int a, b; } pair; };
#pragma pack(pop)
struct __attribute__((packed)) bits { char c; unsigned a : 13, b : 30; int d : 21; };
int main(void) {
    struct header h[2] = {{1, 2, {3, 4}, 5.5, {6, 7}}}; struct bits b = {1, 8000, 0x2aaaaaaa, -70000};
    h[1] = h[0]; h[1].length += 0x01020304; for (int i = 0; i < 2; i++) h[i].ports[i]++; h[0].stamp *= 2; h[0].pair = h[1].pair; b.b++;
    printf("%d %x %d %g %d %d %d %x %d\n", (int)sizeof h, h[1].length, h[1].ports[1], h[0].stamp, h[0].pair.b, (int)sizeof b, b.a, b.b, b.d);
}
//// flexible_array_member
struct vector { int count; double items[]; };
int main(void) { struct vector *v = malloc(sizeof *v + 4 * sizeof(double)); for (v->count = 0; v->count < 4; v->count++) v->items[v->count] = v->count / 4.0; printf("%d %g\n", (int)sizeof *v, v->items[3]); free(v); }
//// mutually_recursive_types
struct owner; struct pet { const char *name; struct owner *owner; }; struct owner { const char *name; struct pet *pet; };
extern struct owner jo; struct pet rex = {"rex", &jo}; struct owner jo = {"jo", &rex};
int main(void) { printf("%s %s\n", rex.owner->pet->owner->name, jo.pet->name); }
//// tags_have_scopes
struct t { int a; };
int main(void) { struct t outer = {1}; { struct t; struct user { struct t *p; } u; struct t { char a[9]; } inner = {"inner"}; u.p = &inner; printf("%s %d ", u.p->a, (int)sizeof(struct t)); } printf("%d %d\n", outer.a, (int)sizeof(struct t)); }
//// virtual_methods
struct animal; struct methods { void (*speak)(const struct animal *); int legs; }; struct animal { const struct methods *methods; };
struct dog { struct animal base; int volume; };
static void bark(const struct animal *a) { printf("woof x%d", ((const struct dog *)a)->volume); } static void tweet(const struct animal *a) { printf("tweet%d", a->methods->legs); }
static const struct methods dog = {bark, 4}, bird = {.legs = 2, .speak = tweet};
int main(void) { struct dog d = {{&dog}, 3}; struct animal b = {&bird}, *zoo[] = {&d.base, &b}; for (int i = 0; i < 2; i++) zoo[i]->methods->speak(zoo[i]); }
//// rational_numbers
typedef struct { int n, d; } ratio;
static ratio make(int n, int d) { int a = abs(n), b = d; while (b) { int t = a % b; a = b; b = t; } return (ratio){n / a, d / a}; }
static ratio add(ratio a, ratio b) { return make(a.n * b.d + b.n * a.d, a.d * b.d); }
int main(void) { ratio sum = {0, 1}; for (int i = 1; i <= 10; i++) sum = add(sum, make(i % 2 ? 1 : -1, i)); printf("%d/%d\n", sum.n, sum.d); }
//// matrix_power_by_value
typedef struct { unsigned long long m[2][2]; } matrix;
static matrix times(matrix a, matrix b) { matrix c = {0}; for (int i = 0; i < 8; i++) c.m[i / 4][i / 2 % 2] += a.m[i / 4][i % 2] * b.m[i % 2][i / 2 % 2]; return c; }
static matrix power(matrix a, int n) { return n == 1 ? a : n % 2 ? times(a, power(a, n - 1)) : power(times(a, a), n / 2); }
int main(void) { printf("%llu\n", power((matrix){{{1, 1}, {1, 0}}}, 90).m[0][1]); }
//// structs_when_registers_run_out
struct two { long long a, b; }; struct pair { double x, y; };
static double many(int a, int b, int c, int d, int e, struct two t, int f, struct pair p, struct pair q, struct pair r, double g, struct pair s, double h) { return a + b + c + d + e + t.a * 10 + t.b * 100 + f * 1000 + p.x + q.y + r.x + g * s.y + h / s.x; }
int main(void) { struct pair p = {0.5, 0.25}; printf("%.4f\n", many(1, 2, 3, 4, 5, (struct two){6, 7}, 8, p, p, p, 9, p, 11)); }
