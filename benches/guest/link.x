/* QEMU's mps2-an385. It loads every section in place and starts with RAM zeroed. */
ENTRY(reset)
STACK_TOP = 0x20200000;
INPUTS = 0x20200000;

SECTIONS {
    .text 0 : {
        LONG(STACK_TOP)
        LONG(reset | 1)
        LONG(halt | 1) /* NMI */
        LONG(halt | 1) /* HardFault */
        *(.text .text.*)
    }
    .rodata : { *(.rodata .rodata.*) }
    .data 0x20000000 : { *(.data .data.*) }
    .bss (NOLOAD) : { *(.bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

FLASH_BYTES = SIZEOF(.text) + SIZEOF(.rodata) + SIZEOF(.data);
