#include <stdio.h>
#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)
//// macros_are_textual
#define SUM 1 + 2
#define TWICE(x) x * 2
#define SPACED (x) + 1
int main(void) { int x = 5; printf("%d %d %d\n", SUM * 3, TWICE(SUM), SPACED); }
//// stringizing
int main(void) { puts(TEXT(  a   +b /* gone */ c
    "q\n" '"' '\\' )); puts(TEXT()); puts(TEXT(f(1, 2), [3])); }
//// pasting
#define JOIN(a, b) a##b
#define THREE(a, b, c) a ## b ## c
#define ARROW - ## >
int main(void) { int JOIN(x, 1) = JOIN(1, 2); struct { int v; } s = {3}; x1 JOIN(<<, =) 1; printf("%d %g %d %d %d %d\n", x1, THREE(1, e, 3), THREE(, 4, ), THREE(5, , 6), JOIN(, ) 7, (&s) ARROW v); }
//// arguments_expand_first
#define N 4
#define GLUE(a, b) a##b
#define LATE(a, b) GLUE(a, b)
int main(void) { puts(TEXT(N)); puts(EXPANDED(N)); puts(EXPANDED(GLUE(N, N) LATE(N, N))); }
//// no_recursive_expansion
#define self (1 + self)
#define ping pong + 1
#define pong ping * 2
#define call(x) x + call(x)
#define same(x) x
int main(void) { puts(EXPANDED(self)); puts(EXPANDED(ping; pong)); puts(EXPANDED(call(call(1)))); puts(EXPANDED(same(same)(2) same(self))); }
//// rescanning_reaches_past_the_macro
#define ADD(a, b) ((a) + (b))
#define ALIAS ADD
#define OPEN ADD(1,
#define f(a) a * g
#define g(a) f(a)
int main(void) { int ADD = 9; printf("%d %d %d\n", ALIAS(2, 3), OPEN 4), ADD); puts(EXPANDED(f(2)(9))); }
//// variadic_macros
#define LOG(format, ...) printf("log: " format "\n", __VA_ARGS__)
#define NOTE(format, ...) printf(format "\n", ##__VA_ARGS__)
#define FIFTH(a, b, c, d, e, ...) e
#define COUNT(...) FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0)
int main(void) { LOG("%d %s", 1, "two"); NOTE("bare"); NOTE("%d", COUNT(a, (b, c), d)); }
//// x_macros
#define FRUITS(X) X(apple, 3) X(pear, 5) X(fig, 8)
#define ENUM(name, price) FRUIT_##name,
#define ROW(name, price) [FRUIT_##name] = {#name, price},
enum { FRUITS(ENUM) FRUIT_COUNT }; static const struct { const char *name; int price; } fruits[] = {FRUITS(ROW)};
int main(void) { for (int i = 0; i < FRUIT_COUNT; i++) printf("%s %d\n", fruits[i].name, fruits[i].price); }
//// deferred_expansion
#define EMPTY()
#define DEFER(m) m EMPTY()
#define AGAIN(...) __VA_ARGS__
#define A() 123
#define LOOP() x DEFER(LOOP_NAME)()()
#define LOOP_NAME() LOOP
int main(void) { puts(EXPANDED(DEFER(A)())); puts(EXPANDED(AGAIN(DEFER(A)()))); puts(EXPANDED(AGAIN(AGAIN(LOOP())))); }
//// conditional_groups
#define LEVEL 2
int main(void) {
#if LEVEL == 1
    this @ is "not /*" C
#  if 1
#   error skipped
#  else
#   nonsense
#  endif
#elif LEVEL == 2 && defined LEVEL && !defined(OTHER)
    puts("two");
#elif 1 / 0
#else
    puts("else");
#endif
#undef LEVEL
#ifndef LEVEL
    puts("undefined");
#endif
}
//// condition_arithmetic
int main(void) {
#if -1 < 0 && -1 > 0u && 0xffffffff + 1 == 0x100000000 && 'a' == 97 && unknown == 0 && (2 || 1 / 0) && (1 ? -1 : 0u) > 0
    puts("wide");
#endif
#if -7 / 2 == -3 && -7 % 2 == -1 && ~0 >> 1 == -1 && (1 << 40) > 0 && (6 ^ 3 | 8 & 12) == 13
    puts("operators");
#endif
}
//// line_control
#define HERE __LINE__
int main(void) {
#line 100
    printf("%d\n", HERE);
#line 7 "other.c"
    printf("%s %d \
%d\n", __FILE__, __LINE__,
        __LINE__);
}
//// splices_and_comments
#def\
ine LONG(a, \
             b) a /* spans
  lines */ + b // trailing \
  still a comment
int ma\
in(void) { printf("%d %d\n", LONG(1, 2), 6 /**// 2 /*/ */ -/**/-1); }
//// computed_include
#define HEADER <limits.h>
#define QUOTED(name) TEXT(name.h)
#include HEADER
#include QUOTED(stddef)
#
#pragma unknown to anyone
_Pragma("also unknown") int main(void) { printf("%d %d\n", SHRT_MAX, (int)sizeof(wchar_t)); }
//// digraphs_and_spelled_operators
%:include <iso646.h>
%:define CAT(a, b) a %:%: b
int main(void) <% int CAT(a, b)<:2:> = <%1, 2%>; printf("%d\n", (ab<:0:> and not 0) bitor ab<:1:>); %>
//// macros_generate_types
#define STACK(T) typedef struct { T items[4]; int n; } T##_stack; \
    static void T##_push(T##_stack *s, T v) { s->items[s->n++] = v; } static T T##_pop(T##_stack *s) { return s->items[--s->n]; }
STACK(int) STACK(double)
int main(void) { int_stack a = {0}; double_stack b = {0}; int_push(&a, 4); double_push(&b, int_pop(&a) / 8.0); printf("%g\n", double_pop(&b)); }
//// keywords_can_be_macros
#define forever for (;;)
#define unless(c) if (!(c))
#define short long long
#define SAME 1 +  2
#define SAME 1 /* again */ + 2
int main(void) { short n = 0; forever { unless (++n < SAME) break; } printf("%d %d %d %d\n", (int)n, (int)sizeof n, __STDC__, (int)(sizeof __DATE__ + sizeof __TIME__)); }
//// numbers_are_single_tokens
#define e 9
#define x10 7
#define MINUS -
int main(void) { int n = 3; printf("%g %d %d %s\n", 1e+1, 0x10, -MINUS n, EXPANDED(1.e e 1e-e)); }
