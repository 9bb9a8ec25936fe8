/* The firmware loads kernel.img at 0x8000 and jumps to its first word. */
ENTRY(_start)

/* Named, so that the ELF header is not loaded at address 0. */
PHDRS { code PT_LOAD; data PT_LOAD; zeros PT_LOAD; tls PT_TLS; }

SECTIONS {
    .text 0x8000 : { KEEP(*(.vectors)) *(.text .text.*) } :code
    /* For C: its constructors and destructors, and the template of its thread-local variables. */
    .init_array : { KEEP(*(.preinit_array)) KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array)) } :code
    .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*))) KEEP(*(.fini_array)) } :code
    .tdata : { *(.tdata .tdata.*) } :code :tls
    .tbss : { *(.tbss .tbss.*) } :code :tls
    .rodata : { *(.rodata .rodata.*) . = ALIGN(8); } :code
    __data_image = .;

    /* Data starts a new MMU section, so that all before it can be read-only. */
    .data ALIGN(__data_image + SIZEOF(.data), 1M) : AT(__data_image) {
        __data_start = .;
        *(.data .data.* .got .got.*)
        . = ALIGN(8);
        __data_end = .;
    } :data
    .bss (NOLOAD) : AT(ADDR(.bss)) {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        __bss_end = .;
    } :zeros
    .uninit (NOLOAD) : { *(.uninit .uninit.*) . = ALIGN(32); __heap_start = .; }

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}
