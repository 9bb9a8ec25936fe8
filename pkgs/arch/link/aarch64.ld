PROVIDE(__freestd_interrupt = __freestd_unhandled);

SECTIONS {
    .reset ORIGIN(FLASH) : { KEEP(*(.reset)) } > FLASH
}

ASSERT((ORIGIN(FLASH) | LENGTH(FLASH) | ORIGIN(RAM) | LENGTH(RAM)) % 2M == 0,
       "the MMU maps FLASH and RAM in blocks of 2 MiB");
ASSERT(ORIGIN(FLASH) + LENGTH(FLASH) <= 4096M && ORIGIN(RAM) + LENGTH(RAM) <= 4096M,
       "the MMU maps only the first 4 GiB");
