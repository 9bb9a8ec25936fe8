/* The machine has only RAM, and QEMU puts a device tree at its start. */
MEMORY {
    FLASH : ORIGIN = 0x40200000, LENGTH = 14M
    RAM : ORIGIN = 0x41000000, LENGTH = 112M
}

INCLUDE freestd-arch.ld
