/* The machine has only RAM. The guard makes the part that holds the image read-only. */
MEMORY {
    FLASH : ORIGIN = 0x80000000, LENGTH = 16M
    RAM : ORIGIN = 0x81000000, LENGTH = 112M
}

INCLUDE freestd-arch.ld
