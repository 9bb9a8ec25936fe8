#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
//// indexing_commutes
int main(void) { int a[] = {10, 20, 30, 40}, *p = a + 2; printf("%d %d %d %d %c\n", 1[a], p[-1], *(1 + p), (-2)[p], 2["hello"]); }
//// differences_and_order
struct odd { char bytes[7]; };
int main(void) {
    struct odd a[9], *p = a + 7, *q = &a[2]; double d[5]; short grid[4][3];
    printf("%d %d %d %d\n", (int)(p - q), (int)(q - p), (int)(&d[5] - d), (int)(&grid[3] - grid));
    printf("%d %d %d %d\n", p > q, p <= q, p - 5 == q, (void *)a != NULL);
}
//// stepping_forms
int main(void) {
    int a[] = {1, 2, 3, 4, 5}, *p = a; unsigned char two = 2; long long back = -1;
    int x = *p++; int y = *++p; int z = (*p)++; int w = ++*p; p += two; p += back; p -= 1u;
    printf("%d %d %d %d %d\n", x, y, z, w, *p--);
}
//// three_dimensions
int main(void) {
    int cube[2][3][4], n = 0, (*plane)[3][4] = cube + 1, (*row)[4] = *plane + 2;
    for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) for (int k = 0; k < 4; k++) cube[i][j][k] = n++;
    printf("%d %d %d %d %d\n", (*plane)[1][1], (*row)[3], row[-1][0], ***cube, (int)(sizeof cube[0] / sizeof **cube));
}
//// array_parameters_are_pointers
static int sum(int n, const int a[static 2]) { int s = 0; while (n--) s += *a++; return s; }
static int trace(int m[][3], int rows) { int s = 0; for (int i = 0; i < rows; i++) s += m[i][i]; return s + (sizeof m[0] == 3 * sizeof(int)); }
static void fill(int n, char out[const n]) { while (n--) out[n] = 'a' + n; }
int main(void) { int m[3][3] = {{1}, {0, 2}, {0, 0, 4}}; char b[5] = ""; fill(4, b); printf("%d %d %s\n", sum(3, m[2]), trace(m, 3), b); }
//// pointers_to_pointers
static void advance(const char **text) { while (**text == ' ') ++*text; }
int main(void) {
    const char *words[] = {"  one", " two", "three"}, **p = words, ***pp = &p;
    for (int i = 0; i < 3; i++) advance(&p[i]);
    ++*pp; printf("%s %s %c %s\n", words[0], **pp, (*pp)[1][2], *p + 1);
}
//// bytes_of_an_integer
int main(void) {
    uint32_t v = 0x11223344; unsigned char *b = (unsigned char *)&v;
    printf("%x %x\n", b[0], b[3]); b[1] = 0xff; printf("%x\n", v);
}
//// generic_swap_through_void
static void swap(void *a, void *b, size_t n) { for (char *p = a, *q = b; n--; p++, q++) { char t = *p; *p = *q; *q = t; } }
int main(void) { double x = 1.5, y = -2; char s[] = "abc", t[] = "xyz"; swap(&x, &y, sizeof x); swap(s, t, 2); printf("%g %g %s %s\n", x, y, s, t); }
//// round_trip_through_an_integer
int main(void) {
    static int a[4] = {5, 6, 7, 8}; uintptr_t tagged = (uintptr_t)&a[1] | 1;
    printf("%d %d %d\n", *(int *)(tagged & ~(uintptr_t)1), (int)(tagged & 1), *(int *)(tagged - 1 + sizeof *a));
}
//// address_constants
int table[5] = {1, 2, 3, 4, 5}; struct point { int x, y[3]; } origin = {7, {8, 9, 10}};
int *middle = table + 2, *last = &table[5] - 1, *member = &origin.y[1], **indirect = &middle;
const char *tail = "hello" + 3, *letter = &"world"[1]; char *bytes = (char *)&origin + sizeof(int); void *self = &self;
int main(void) { printf("%d %d %d %d %s %s %d %d\n", *middle, *last, *member, **indirect, tail, letter, *bytes, self == &self); }
//// container_of_a_member
struct link { struct link *next; }; struct job { char name[6]; double cost; struct link link; };
#define OWNER(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))
int main(void) {
    struct job b = {"wash", 2.5, {NULL}}, a = {"cook", 4, {&b.link}};
    for (struct link *l = &a.link; l; l = l->next) printf("%s %g\n", OWNER(l, struct job, link)->name, OWNER(l, struct job, link)->cost);
}
//// aliasing_stores_are_seen
static int twice(int *a, int *b) { *a = 1; *b = 2; return *a + *b; }
static int global; static int through(int *p) { global = 5; *p += 1; return global; }
int main(void) { int x, y; int apart = twice(&x, &y), same = twice(&x, &x); printf("%d %d %d\n", apart, same, through(&global)); }
//// restrict_and_const
static void add(int n, int *restrict to, const int *restrict from) { while (n-- > 0) to[n] += from[n]; }
int main(void) { int a[] = {1, 2, 3}; int const b[] = {10, 20, 30}; int *const p = a; const int *const *q = &(const int *){b}; add(3, p, *q); printf("%d %d\n", a[0], a[2]); }
//// whole_array_address
int main(void) { int a[4] = {1, 2, 3, 4}; int (*whole)[4] = &a; char (*text)[4] = &"abc"; printf("%d %d %d %s\n", ((int *)(whole + 1))[-1], (*whole)[1], (int)sizeof *whole, *text); }
//// null_pointer_forms
int main(void) {
    int x = 0, *p = 0, *q = (void *)0, *r = 1 - 1, *s = &x; void (*f)(void) = NULL;
    printf("%d %d %d %d %d %d\n", !p, q == 0, 0 != r, s && !*s, f == NULL, &*s == s);
}
//// string_literals_join
int main(void) {
    const char s[] = "a\0b" "\x41" "1" "\1234\
5";
    for (size_t i = 0; i < sizeof s; i++) printf("%d ", s[i]);
    puts("tab\t\"quoted\" \\ /* not a comment */ // nor this");
}
//// wide_and_unicode_strings
int main(void) {
    const wchar_t w[] = L"aé" "\u20ac\U0001F600"; const char narrow[] = "é\u20ac";
    for (size_t i = 0; i < sizeof w / sizeof *w; i++) printf("%x ", (unsigned)w[i]);
    for (size_t i = 0; i < sizeof narrow; i++) printf("%x ", narrow[i] & 0xff);
}
//// reverse_words_in_place
static void reverse(char *a, char *b) { while (a < --b) { char t = *a; *a++ = *b; *b = t; } }
int main(void) {
    char text[] = "the quick brown fox", *start = text;
    reverse(text, text + sizeof text - 1);
    for (char *p = text;; p++) if (*p == ' ' || !*p) { reverse(start, p); start = p + 1; if (!*p) break; }
    puts(text);
}
//// jagged_rows
int main(void) {
    int *rows[] = {(int[]){1, 0}, (int[]){2, 3, 4, 0}, (int[]){5, 6, 0}, NULL};
    for (int **r = rows; *r; r++, puts("")) for (int *c = *r; *c; c++) printf("%d ", *c);
}
//// large_stack_frame
static int work(int seed) { int a[700]; char pad[1100]; memset(pad, seed, sizeof pad); for (int i = 0; i < 700; i++) a[i] = i * seed; return a[699] + a[seed] + pad[1099]; }
int main(void) { printf("%d %d\n", work(3), work(7)); }
//// arena_allocator
static _Alignas(8) unsigned char arena[128]; static size_t used;
static void *take(size_t size, size_t align) { size_t at = (used + align - 1) & ~(align - 1); return at + size > sizeof arena ? NULL : (used = at + size, arena + at); }
int main(void) { for (size_t size = 1; size < 200; size = size * 2 + 1) { unsigned char *p = take(size, size > 4 ? 8 : 2); printf("%d ", p ? (int)(p - arena) : -1); } }
//// xor_linked_list
struct node { int value; uintptr_t both; };
static void walk(struct node *at) { for (uintptr_t from = 0; at;) { printf("%d ", at->value); uintptr_t next = at->both ^ from; from = (uintptr_t)at; at = (struct node *)next; } }
int main(void) {
    struct node n[5];
    for (int i = 0; i < 5; i++) n[i] = (struct node){i * i, (i ? (uintptr_t)&n[i - 1] : 0) ^ (i < 4 ? (uintptr_t)&n[i + 1] : 0)};
    walk(n); walk(n + 4);
}
//// alignment_requests
static _Alignas(16) char block[3]; struct spaced { char a; _Alignas(8) char b; };
int main(void) { char before = 1; _Alignas(8) short local = 2; printf("%d %d %d %d %d\n", (int)((uintptr_t)block % 16), (int)((uintptr_t)&local % 8), (int)sizeof(struct spaced), (int)_Alignof(double), before + local); }
