#include <freestd.h>
#include <pthread.h>
#include <stdio.h>

static freestd_outcome multiply(struct freestd_exception *call) {
    call->registers[0] *= call->registers[1];
    return FREESTD_RESUME;
}

static void *work(void *unused) {
    register int r0 __asm__("r0") = 6, r1 __asm__("r1") = 7;
    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1));
    printf("6 * 7 = %d, by a system call on another thread\n", r0);
    return unused;
}

int main(void) {
    pthread_t thread;
    freestd_set_handler(FREESTD_SYSTEM_CALL, multiply);
    return pthread_create(&thread, NULL, work, NULL) || pthread_join(thread, NULL);
}
