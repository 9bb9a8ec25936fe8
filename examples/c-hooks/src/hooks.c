/* The five hooks for Arm's MPS2 with AN385. A program's definitions beat its board's. */

#include <stddef.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_TX_FULL 1u
/* The FPGA's own counter, which the board's hooks do not use. */
#define COUNTER REGISTER(0x40028018)
#define NS_PER_TICK 40u

/* The machine has no calendar, so every run starts on 1 January 2030. */
#define START_NS INT64_C(1893456000000000000)

/* Both streams go to the UART, which the board has set up. */
size_t freestd_write(uint32_t stream, const uint8_t *bytes, size_t len) {
    (void)stream;
    size_t taken = 0;
    while (taken < len && !(UART_STATE & UART_TX_FULL))
        UART_DATA = bytes[taken++];
    return taken;
}

/* It must be read once in each wrap of the counter, which takes 171 s. */
uint64_t freestd_time_mono(void) {
    static uint64_t ticks;
    uint32_t mask;
    /* An interrupt handler may call this too. */
    __asm__ volatile("mrs %0, primask; cpsid i" : "=r"(mask) : : "memory");
    uint64_t now = ticks += (uint32_t)(COUNTER - (uint32_t)ticks);
    __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
    return now * NS_PER_TICK;
}

int64_t freestd_time_wall(void) {
    return START_NS + (int64_t)freestd_time_mono();
}

void freestd_sleep(uint64_t ns) {
    uint64_t start = freestd_time_mono();
    while (freestd_time_mono() - start < ns) {
    }
}

/* The machine has no source of entropy, and saying so is safer than making some up. */
size_t freestd_entropy(uint8_t *buf, size_t len) {
    (void)buf;
    (void)len;
    return 0;
}
