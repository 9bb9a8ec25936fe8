PROVIDE(__freestd_interrupt = __freestd_unhandled);

SECTIONS {
    .reset ORIGIN(FLASH) : { KEEP(*(.reset)) } > FLASH
}
