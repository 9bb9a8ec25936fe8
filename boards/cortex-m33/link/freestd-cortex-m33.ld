/* The core starts in the secure state, so all addresses are the secure aliases. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 4M
    RAM : ORIGIN = 0x38000000, LENGTH = 4M
}

INCLUDE freestd-arch.ld
