/* The types of <pthread.h>. newlib's <sys/types.h> includes this name, in place of its own. */
#ifndef FREESTD_PTHREAD_TYPES_H
#define FREESTD_PTHREAD_TYPES_H

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;

typedef struct {
    unsigned __stack_size;
    int __detach_state;
} pthread_attr_t;

typedef struct {
    unsigned char __is_recursive;
    unsigned __state[7];
} pthread_mutex_t;

typedef struct {
    int __type;
} pthread_mutexattr_t;

typedef struct {
    unsigned char __is_monotonic;
    unsigned __state[3];
} pthread_cond_t;

typedef struct {
    unsigned char __is_monotonic;
} pthread_condattr_t;

typedef struct {
    pthread_mutex_t __lock;
    int __is_done;
} pthread_once_t;

#endif
