/* What freestd gives a C program beside its C library: exception handlers, and the board's hooks.
 */
#ifndef FREESTD_H
#define FREESTD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a handler is for. */
#define FREESTD_INTERRUPT(line) ((int32_t)(line))
#define FREESTD_TRAP (-1)
#define FREESTD_SYSTEM_CALL (-2)
#define FREESTD_DEBUG (-3)

/* What a handler returns. */
typedef uint32_t freestd_outcome;
#define FREESTD_UNHANDLED 0u /* Print the diagnosis, and end the program. */
#define FREESTD_RESUME 1u    /* Go on at `pc`. */
#define FREESTD_SKIP 2u      /* Go on after the instruction that raised it. */

struct freestd_exception {
    uint32_t number;        /* An interrupt's line, or the operand of `svc` or `bkpt`. */
    uintptr_t address;      /* What a trap tried to reach, if the CPU says. */
    uintptr_t pc;           /* The trap or breakpoint, or the instruction after a system call. */
    uintptr_t registers[4]; /* r0 to r3, which the handler may change. */
};

typedef freestd_outcome (*freestd_handler)(struct freestd_exception *);

/* Installs `handler`, or with NULL the default. An interrupt's line is enabled while it has one.
   Returns 0, or -1 if the board has no such line or uses it itself. */
int freestd_set_handler(int32_t source, freestd_handler handler);

/* The five hooks. A program's definition replaces the board's. */
size_t freestd_write(uint32_t stream, const uint8_t *bytes, size_t len);
uint64_t freestd_time_mono(void);
int64_t freestd_time_wall(void);
void freestd_sleep(uint64_t ns);
size_t freestd_entropy(uint8_t *buf, size_t len);

#ifdef __cplusplus
}
#endif
#endif
