/* POSIX mutexes, condition variables and `pthread_once`. Every mutex checks for errors. */
#include "system.h"

int pthread_mutexattr_init(pthread_mutexattr_t *attributes) {
    return pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_DEFAULT);
}

int pthread_mutexattr_destroy(pthread_mutexattr_t *) { return 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t *attributes, int type) {
    if (type < PTHREAD_MUTEX_NORMAL || type > PTHREAD_MUTEX_ERRORCHECK) return EINVAL;
    attributes->__type = type;
    return 0;
}

int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    bool is_recursive = attributes && attributes->__type == PTHREAD_MUTEX_RECURSIVE;
    *mutex = (pthread_mutex_t){.__is_recursive = is_recursive};
    return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *) { return 0; }

int pthread_mutex_lock(pthread_mutex_t *mutex) {
    return freestd_libc_error(freestd_sys_lock(mutex, true));
}

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
    return freestd_libc_error(freestd_sys_lock(mutex, false));
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    return freestd_libc_error(freestd_sys_unlock(mutex));
}

int pthread_condattr_init(pthread_condattr_t *attributes) {
    return pthread_condattr_setclock(attributes, CLOCK_REALTIME);
}

int pthread_condattr_destroy(pthread_condattr_t *) { return 0; }

int pthread_condattr_setclock(pthread_condattr_t *attributes, clockid_t clock) {
    if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) return EINVAL;
    attributes->__is_monotonic = clock == CLOCK_MONOTONIC;
    return 0;
}

int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
    *condition = (pthread_cond_t){.__is_monotonic = attributes && attributes->__is_monotonic};
    return 0;
}

int pthread_cond_destroy(pthread_cond_t *condition) {
    freestd_sys_retire(condition);
    return 0;
}

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    return freestd_libc_error(freestd_sys_wait(condition, mutex, NULL));
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           const struct timespec *deadline) {
    struct freestd_time until = from_timespec(deadline);
    return freestd_libc_error(freestd_sys_wait(condition, mutex, &until));
}

int pthread_cond_signal(pthread_cond_t *condition) {
    freestd_sys_notify(condition, false);
    return 0;
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
    freestd_sys_notify(condition, true);
    return 0;
}

int pthread_once(pthread_once_t *once, void (*routine)(void)) {
    if (__atomic_load_n(&once->__is_done, __ATOMIC_ACQUIRE)) return 0;
    lock(&once->__lock);
    if (!once->__is_done) routine();
    __atomic_store_n(&once->__is_done, 1, __ATOMIC_RELEASE);
    unlock(&once->__lock);
    return 0;
}
