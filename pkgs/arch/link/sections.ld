
/* The board's script gives the regions FLASH and RAM. RAM holds, from the bottom: the stack, the
   fault stack, statics, the heap. A stack that overflows thus leaves RAM, however large the frame. */
ENTRY(__freestd_reset);

PROVIDE(__freestd_stack_size = MIN(LENGTH(RAM) / 64 * 16, 8M));
__freestd_flash_start = ORIGIN(FLASH);
__freestd_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
__freestd_ram_start = ORIGIN(RAM);
__freestd_ram_end = ORIGIN(RAM) + LENGTH(RAM);
__freestd_stack_top = ORIGIN(RAM) + __freestd_stack_size;
/* Beyond it lie only the oldest frames of a program that is ending. */
__freestd_fault_stack_top = __freestd_stack_top + 1K;

SECTIONS {
    .text : {
        /* Not kept, so it is empty unless the program can start a thread. */
        . = ALIGN(4);
        __freestd_switch = .;
        *(.freestd_switch)
        __freestd_switch_end = .;
        *(.text .text.*)
    } > FLASH

    /* For C: its constructors and destructors, and the template of its thread-local variables. */
    .init_array : { KEEP(*(.preinit_array)) KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array)) } > FLASH
    .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*))) KEEP(*(.fini_array)) } > FLASH
    .tdata : { *(.tdata .tdata.*) } > FLASH
    .tbss : { *(.tbss .tbss.*) } > FLASH

    .rodata : ALIGN(8) {
        *(.rodata .rodata.* .srodata .srodata.* .got .got.*)
        . = ALIGN(8);
    } > FLASH

    .data __freestd_fault_stack_top : ALIGN(8) {
        __freestd_data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(8);
        __freestd_data_end = .;
    } > RAM AT > FLASH
    __freestd_data_image = LOADADDR(.data);

    .bss (NOLOAD) : {
        __freestd_bss_start = .;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(8);
        __freestd_bss_end = .;
    } > RAM

    .uninit (NOLOAD) : {
        *(.uninit .uninit.*)
        . = ALIGN(16);
        __freestd_heap_start = .;
    } > RAM

    /DISCARD/ : {
        *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame .eh_frame_hdr)
    }
}

ASSERT(__freestd_stack_top % 16 == 0, "the stack's size must be a multiple of 16");
