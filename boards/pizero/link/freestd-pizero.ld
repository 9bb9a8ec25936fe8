/* The firmware loads kernel.img at 0x8000 and jumps to its first word. */
ENTRY(_start)

SECTIONS {
    .text 0x8000 : { KEEP(*(.vectors)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) . = ALIGN(8); }
    __data_image = .;

    /* Data starts a new MMU section, so that all before it can be read-only. */
    .data ALIGN(__data_image + SIZEOF(.data), 1M) : AT(__data_image) {
        __data_start = .;
        *(.data .data.* .got .got.*)
        . = ALIGN(8);
        __data_end = .;
    }
    .bss (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        __bss_end = .;
    }
    .uninit (NOLOAD) : { *(.uninit .uninit.*) . = ALIGN(32); __heap_start = .; }

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}
