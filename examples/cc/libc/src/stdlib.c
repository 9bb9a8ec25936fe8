/* Sorting, searching, random numbers and integer arithmetic. */
#include <stdint.h>
#include <stdlib.h>

typedef int comparison(const void *, const void *);

struct array {
    char *base;
    size_t size;
    comparison *compare;
};

static int before(const struct array *array, size_t a, size_t b) {
    return array->compare(array->base + a * array->size, array->base + b * array->size) < 0;
}

static void reverse_bytes(char *first, char *end) {
    while (end - first > 1) {
        char byte = *first;
        *first++ = *--end;
        *end = byte;
    }
}

/* Exchanges the elements from `first` to `middle` with those from `middle` to `end`. */
static void rotate(const struct array *array, size_t first, size_t middle, size_t end) {
    char *a = array->base + first * array->size, *b = array->base + middle * array->size;
    char *c = array->base + end * array->size;
    if (a == b || b == c) return;
    reverse_bytes(a, b);
    reverse_bytes(b, c);
    reverse_bytes(a, c);
}

/* Where element `key` belongs in a sorted run: after its equals if it came after them. */
static size_t position(const struct array *array, size_t first, size_t end, size_t key) {
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (key > middle ? !before(array, key, middle) : before(array, middle, key))
            first = middle + 1;
        else end = middle;
    }
    return first;
}

static void merge(const struct array *array, size_t first, size_t middle, size_t end) {
    while (first < middle && middle < end && before(array, middle, middle - 1)) {
        size_t left = first + (middle - first) / 2, right = middle + (end - middle) / 2;
        if (middle - first >= end - middle) right = position(array, middle, end, left);
        else left = position(array, first, middle, right);
        rotate(array, left, middle, right);
        merge(array, first, left, left + (right - middle));
        first = left + (right - middle);
        middle = right;
    }
}

/* A merge sort in place: stable, with no heap and no quadratic case. */
void qsort(void *base, size_t count, size_t size, comparison *compare) {
    const struct array array = {base, size, compare};
    for (size_t run = 1; run < count; run *= 2)
        for (size_t first = 0; first + run < count; first += 2 * run)
            merge(&array, first, first + run, count - first < 2 * run ? count : first + 2 * run);
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, comparison *compare) {
    for (size_t first = 0; first < count;) {
        size_t middle = first + (count - first) / 2;
        char *element = (char *)base + middle * size;
        int order = compare(key, element);
        if (order == 0) return element;
        if (order > 0) first = middle + 1;
        else count = middle;
    }
    return NULL;
}

/* BSD's additive generator, x[n] = x[n - 3] + x[n - 31], so the numbers are those of Linux. */
enum { LONG_LAG = 31, SHORT_LAG = 3 };
static uint32_t history[LONG_LAG];
static unsigned char oldest, seeded;

int rand(void) {
    if (!seeded) srand(1);
    uint32_t next = history[(oldest + SHORT_LAG) % LONG_LAG] += history[oldest];
    oldest = (oldest + 1) % LONG_LAG;
    return next >> 1;
}

void srand(unsigned seed) {
    history[0] = seed ? seed : 1;
    for (int i = 1; i < LONG_LAG; i++) {
        int32_t next = 16807LL * (int32_t)history[i - 1] % INT32_MAX;
        history[i] = next < 0 ? next + INT32_MAX : next;
    }
    oldest = 0;
    seeded = 1;
    for (int i = 0; i < 10 * LONG_LAG; i++) rand();
}

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
long long llabs(long long n) { return n < 0 ? -n : n; }
div_t div(int a, int b) { return (div_t){a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
