/* The heap: boundary tags, so that neighbours merge at once, and a free list for each power of two.
 */
#include "internal.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A block in use has only `tag`. A free one also ends with its size. */
struct block {
    size_t tag;
    struct block *next, **link;
};

enum { USED = 1, PREVIOUS_FREE = 2, FLAGS = 7 };
enum {
    TAG = sizeof(size_t),
    ALIGNMENT = 8,
    SMALLEST = sizeof(struct block) + TAG,
    LISTS = 28,
    GROWTH = 256
};
#define LARGEST 0x7ffff000

static struct block *lists[LISTS];
/* The empty, used block that ends the heap. */
static struct block *sentinel;

static size_t size_of(const struct block *block) { return block->tag & ~(size_t)FLAGS; }
static struct block *at(void *base, long offset) { return (struct block *)((char *)base + offset); }

static int list_for(size_t size) {
    int index = 0;
    for (size /= 2 * SMALLEST; size > 0; size /= 2) index++;
    return index;
}

static size_t unlink_block(struct block *block) {
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    return size_of(block);
}

/* Frees a used block, and gives the block that it becomes part of. */
static struct block *release(struct block *block) {
    size_t size = size_of(block);
    if (!(at(block, size)->tag & USED)) size += unlink_block(at(block, size));
    if (block->tag & PREVIOUS_FREE) {
        block = at(block, -(long)at(block, -TAG)->tag);
        size += unlink_block(block);
    }
    block->tag = at(block, size - TAG)->tag = size;
    at(block, size)->tag |= PREVIOUS_FREE;
    block->link = &lists[list_for(size)];
    block->next = *block->link;
    if (block->next) block->next->link = &block->next;
    return *block->link = block;
}

/* Marks `size` bytes of a block as used, and frees the rest if it is worth having. */
static void *trim(struct block *block, size_t size) {
    size_t spare = size_of(block) - size;
    at(block, size_of(block))->tag &= ~(size_t)PREVIOUS_FREE;
    block->tag |= USED;
    if (spare >= SMALLEST) {
        block->tag -= spare;
        at(block, size)->tag = spare | USED;
        release(at(block, size));
    }
    return at(block, TAG);
}

/* Adds at least `size` bytes to the heap, and gives the free block that holds them. */
static struct block *grow(size_t size) {
    size = (size + 3 * ALIGNMENT + GROWTH - 1) & -(size_t)GROWTH;
    long start = __system(SYS_sbrk, size, 0, 0);
    if (start < 0) return NULL;
    struct block *block = sentinel;
    /* The program may have moved the break itself. */
    if (!block || (size_t)(start - (long)at(block, TAG)) >= ALIGNMENT) {
        block = at((void *)((start + TAG + ALIGNMENT - 1) & -ALIGNMENT), -TAG);
        block->tag = USED;
    }
    sentinel = at((void *)((start + size) & -ALIGNMENT), -TAG);
    sentinel->tag = USED;
    block->tag += (char *)sentinel - (char *)block;
    return release(block);
}

static size_t block_size(size_t bytes) {
    size_t size = (bytes + TAG + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    return size < SMALLEST ? SMALLEST : size;
}

/* Looks at no more than `tries` blocks of each list. */
static struct block *search(size_t size, size_t tries) {
    for (int index = list_for(size); index < LISTS; index++) {
        size_t left = tries;
        for (struct block *block = lists[index]; block && left > 0; block = block->next, left--)
            if (size_of(block) >= size) return block;
    }
    return NULL;
}

void *malloc(size_t bytes) {
    if (bytes <= LARGEST) {
        size_t size = block_size(bytes);
        size_t top = sentinel && sentinel->tag & PREVIOUS_FREE ? at(sentinel, -TAG)->tag : 0;
        struct block *block = search(size, 8);
        if (!block) block = top < size ? grow(size - top) : at(sentinel, -(long)top);
        if (block && size_of(block) < size) block = grow(size);
        if (!block) block = search(size, SIZE_MAX);
        if (block) {
            unlink_block(block);
            return trim(block, size);
        }
    }
    errno = ENOMEM;
    return NULL;
}

void free(void *memory) {
    if (memory) release(at(memory, -TAG));
}

void *calloc(size_t count, size_t size) {
    void *memory = malloc(size > 1 && count > SIZE_MAX / size ? SIZE_MAX : count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *realloc(void *memory, size_t bytes) {
    if (!memory || bytes > LARGEST) return malloc(bytes);
    struct block *block = at(memory, -TAG);
    size_t size = block_size(bytes), had = size_of(block);
    struct block *next = at(block, had);
    size_t spare = next->tag & USED ? 0 : size_of(next);
    if (had + spare < size && at(next, spare) == sentinel) grow(size - had - spare);
    if (had < size && !(next->tag & USED) && had + size_of(next) >= size)
        block->tag += unlink_block(next);
    if (size_of(block) >= size) return trim(block, size);
    void *moved = malloc(bytes);
    if (moved) {
        memcpy(moved, memory, had - TAG);
        release(block);
    }
    return moved;
}
