#include <stdio.h>
//// dangling_else
int main(void) {
    for (int i = 0; i < 4; i++)
        if (i & 1) if (i & 2) puts("both"); else puts("low");
}
//// else_if_grades
static char grade(int n) { if (n >= 90) return 'A'; else if (n >= 80) return 'B'; else if (n >= 70) return 'C'; else if (n < 0) return '?'; else return 'F'; }
int main(void) { for (int n = -5; n < 110; n += 13) putchar(grade(n)); }
//// short_circuit_order
static int note(int id, int value) { printf("%d ", id); return value; }
int main(void) {
    for (int m = 0; m < 8; m++) {
        int r = note(1, m & 1) && note(2, m & 2) || note(3, m & 4);
        if (!(note(4, r) || !note(5, m & 1)) && note(6, 1)) printf("yes");
        printf("=%d\n", r);
    }
}
//// switch_falls_through
int main(void) {
    for (int i = 0; i < 6; i++, puts(""))
        switch (i) { case 0: putchar('a'); case 1: putchar('b'); break; default: putchar('d'); case 3: putchar('c'); break; case 4:; }
}
//// switch_dense_table
static int days(int month) {
    switch (month) { case 2: return 28; case 4: case 6: case 9: case 11: return 30; case 1: case 3: case 5: case 7: case 8: case 10: case 12: return 31; }
    return -1;
}
int main(void) { for (int m = -2; m < 15; m++) printf("%d ", days(m)); }
//// switch_sparse_and_wide
static int classify(long long v) {
    switch (v) { case -9223372036854775807LL - 1: return 1; case -1: return 2; case 0: return 3; case 1000: return 4; case 0xffffffff: return 5; case 1LL << 32: return 6; case 1LL << 62: return 7; default: return 0; }
}
int main(void) { long long v[] = {-9223372036854775807LL - 1, -1, 0, 1, 1000, 0xffffffff, 1LL << 32, (1LL << 32) + 1000, 1LL << 62}; for (int i = 0; i < 9; i++) printf("%d", classify(v[i])); }
//// switch_promotes_its_value
int main(void) {
    signed char c = -1; unsigned u = -2;
    switch (c) { case 255: puts("wrong"); break; case -1: puts("minus one"); }
    for (; u != 5; u++) switch (u) { case -2: case -1: putchar('h'); break; case 0: case 1: case 2: case 3: putchar('l'); break; default: putchar('d'); }
}
//// duffs_device
static void copy(char *to, const char *from, int count) {
    int n = (count + 3) / 4;
    switch (count % 4) { case 0: do { *to++ = *from++; case 3: *to++ = *from++; case 2: *to++ = *from++; case 1: *to++ = *from++; } while (--n > 0); }
}
int main(void) { for (int n = 1; n < 10; n++) { char b[12] = ""; copy(b, "abcdefghijk", n); puts(b); } }
//// nested_switches_in_a_loop
int main(void) {
    for (int i = 0; i < 9; i++) {
        switch (i / 3) {
        case 0: switch (i % 3) { case 0: continue; case 1: break; default: putchar('x'); } putchar('y'); break;
        case 1: while (1) { if (i == 4) break; putchar('z'); break; } break;
        }
        printf("%d\n", i);
    }
}
//// switch_skips_initialisers
int main(void) {
    switch (1) { int x; static int y = 7; puts("never"); case 1: x = 3; printf("%d %d\n", x, y); }
    switch (2) case 2: puts("bare");
    switch (3) default: if (0) case 4: puts("no"); else puts("else");
    switch (5) {}
}
//// coroutine_by_switch
static int next(void) {
    static int state, i, j;
    switch (state) { case 0: for (i = 1; i < 4; i++) for (j = 0; j < i; j++) { state = 1; return i * 10 + j; case 1:; } }
    return -1;
}
int main(void) { for (int v; (v = next()) >= 0;) printf("%d ", v); }
//// goto_cleans_up
static int attempt(int fail) {
    int status = -1;
    if (fail == 1) goto out;
    putchar('A'); if (fail == 2) goto undo_a;
    putchar('B'); status = 0; putchar('b');
undo_a: putchar('a');
out: return status;
}
int main(void) { for (int i = 0; i < 3; i++) printf(" %d\n", attempt(i)); }
//// goto_into_a_loop
int main(void) {
    int i = 3;
    goto inside;
    for (i = 0; i < 6; i++) { putchar('['); inside: printf("%d]", i); }
again: if (i-- > 3) { putchar('.'); goto again; }
}
//// irreducible_flow
static int walk(int n, int odd) {
    int sum = 0;
    if (odd) goto b;
a: sum += n; if (--n <= 0) return sum;
b: sum *= 2; if (--n > 0) goto a;
    return -sum;
}
int main(void) { for (int n = 0; n < 7; n++) printf("%d %d\n", walk(n, 0), walk(n, 1)); }
//// do_while_with_continue
int main(void) {
    int i = 0;
    do { if (++i % 2) continue; if (i > 8) break; printf("%d ", i); } while (i < 20);
    do puts("once"); while (0);
}
//// for_with_missing_parts
int main(void) {
    int i = 0;
    for (;;) if (++i == 3) break;
    for (; i < 5;) i++;
    for (int j = 0, *p = &j;; ++*p) if (j == 4) { printf("%d %d\n", i, j); break; }
    for (i = 0; i < 3; i++); printf("%d\n", i);
}
//// long_loop_condition
static int calls;
static int probe(int v) { calls++; return v; }
int main(void) {
    int i = 0;
    while (probe(i) < 9 && (probe(i % 7) != 6 || probe(i) < 3) && probe(i * i) != 49 && probe(i + 1) + probe(i + 2) < 99) { if (i++ == 2) continue; putchar('*'); }
    printf("%d %d\n", i, calls);
}
//// comma_operator
int main(void) {
    int a, b, c = (a = 1, b = a + 1, a + b), v[] = {1, 2, 3};
    for (a = 0, b = 9; a < b; a += 2, b--) c += (putchar('-'), v[a, 1]);
    if (a = 0, b) printf("%d\n", c);
}
//// conditional_types
struct pair { int a, b; };
static void left(void) { puts("left"); } static void right(void) { puts("right"); }
int main(void) {
    for (int c = 0; c < 2; c++) {
        int x = 4; const int *p = c ? &x : 0; struct pair s = {1, 2}, t = {3, 4};
        c ? left() : right(); (c ? right : left)();
        printf("%g %d %d %d %s\n", c ? 1 : 2.5, (c ? -1 : 1u) > 0, p ? *p : -1, (c ? s : t).b, c ? "yes" : "no");
    }
}
//// scopes_shadow
int x = 1;
int main(void) {
    printf("%d", x); int x = 2;
    { printf("%d", x); int x = 3; { extern int x; printf("%d", x); } for (int x = 4; x < 5; x++) { int x = 5; printf("%d", x); } printf("%d", x); }
    printf("%d\n", x);
}
//// separate_namespaces
struct name { int name; };
int main(void) { struct name name = {3}; goto name; name.name = 0; name: printf("%d\n", name.name); }
//// exit_status_from_main
int main(void) { int sum = 0; for (int i = 1; i < 10; i++) sum += i; printf("%d\n", sum); return sum; }
//// fizzbuzz
int main(void) { for (int i = 1; i <= 30; i++) i % 15 ? i % 5 ? i % 3 ? printf("%d\n", i) : puts("Fizz") : puts("Buzz") : puts("FizzBuzz"); }
//// address_taken_late_in_a_loop
static void bump(int *p) { *p += 10; }
static int twice(int n, double d) { n++; d *= 2; int *p = &n; double *q = &d; *p *= 2; *q += n; return n + (int)d; }
int main(void) {
    int x = 1; char c = 'a';
    for (int i = 0; i < 4; i++) { printf("%d %c\n", x, c); x++; c++; if (i % 2) { bump(&x); *&c += 2; } }
    printf("%d\n", twice(3, 1.5));
}
//// swaps_in_a_loop
int main(void) {
    int a = 1, b = 2, c = 3, d = 4, last = 0;
    for (int i = 0; i < 7; i++) { int t = a; last = d; a = b; b = c; c = d; d = t + i; }
    printf("%d %d %d %d %d\n", a, b, c, d, last);
}
//// volatile_is_reread
int main(void) {
    volatile int v = 1; volatile struct { int n; char flags[2]; } device = {0};
    v = v + v; v++; (void)v; device.flags[1] |= 4;
    while (device.n < 3) device.n++;
    printf("%d %d %d\n", v, device.n, device.flags[1]);
}
//// compound_assignment_evaluates_once
static int total = 1, calls, table[3];
static int *slot(void) { return &table[calls++]; }
static int grow(void) { total += 10; return 2; }
int main(void) { *slot() += 5; (*slot())++; int i = 2; table[i--] -= 3; total += grow(); printf("%d %d %d %d %d %d\n", table[0], table[1], table[2], calls, i, total); }
//// chained_assignment
int main(void) {
    int i; unsigned char c; double d; float f; long long w;
    d = i = c = w = 1000; printf("%g %d %d %lld\n", d, i, c, w);
    d = f = 0.1; printf("%.10f %d\n", d, (c = 300) + 1);
}
