/* freestd's malloc beside each C library's own, on one trace: 200 live blocks of 8 to 512 B, of
   which each of 5,000 steps replaces one. `run` links the others in, with a prefix on every name.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define BLOCKS 200
#define STEPS 5000
#define ARENA (80 * 1024)

static char *arena, *arena_break;

/* Each peer is given the cheapest lock that is as safe as freestd's: masking interrupts. */
#define PEER(name)                                                                                 \
    void *name##_malloc(size_t);                                                                   \
    void name##_free(void *);                                                                      \
    void *name##_sbrk(ptrdiff_t step) {                                                            \
        return arena_break + step > arena + ARENA ? (void *)-1 : (arena_break += step) - step;     \
    }                                                                                              \
    void *name##__sbrk_r(void *, ptrdiff_t step) { return name##_sbrk(step); }                     \
    void name##_lock(void) { __asm__ volatile("cpsid i"); }                                        \
    void name##_unlock(void) { __asm__ volatile("cpsie i"); }
PEER(picolibc)
PEER(newlib)
PEER(nano)

/* What picolibc's allocator names, which newlib lacks. */
char __lock___libc_recursive_mutex;
__thread int picolibc_errno;

static void *no_malloc(size_t) { return arena; }
static void no_free(void *) {}

static int64_t nanos(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Nanoseconds for one step. */
__attribute__((noipa)) static double measure(void *(*allocate)(size_t), void (*release)(void *)) {
    static void *blocks[BLOCKS];
    uint32_t state = 1;
    int64_t start = 0;
    arena_break = arena;
    for (int step = 0; step < BLOCKS + STEPS; step++) {
        if (step == BLOCKS) start = nanos();
        state = state * 1664525 + 1013904223;
        int slot = step < BLOCKS ? step : (state >> 20) * BLOCKS >> 12;
        if (step >= BLOCKS) release(blocks[slot]);
        if (!(blocks[slot] = allocate(8 + ((state >> 8 & 0xfff) * 505 >> 12)))) abort();
    }
    return (double)(nanos() - start) / STEPS;
}

int main(void) {
    arena = aligned_alloc(4096, ARENA);
    double loop = measure(no_malloc, no_free), ours = measure(malloc, free) - loop;
    printf("%-12s %6.0f ns\n", "freestd", ours);
#define COMPARE(title, name)                                                                       \
    double name = measure(name##_malloc, name##_free) - loop;                                      \
    printf("%-12s %6.0f ns, of which freestd takes %.2f\n", title, name, ours / name)
    COMPARE("picolibc", picolibc);
    COMPARE("newlib", newlib);
    COMPARE("newlib-nano", nano);
}
