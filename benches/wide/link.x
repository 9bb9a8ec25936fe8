/* QEMU loads every section in place, and starts with RAM zeroed. */
ENTRY(start)

SECTIONS {
    . = ORIGIN_OF_RAM;
    .text : { KEEP(*(.start)) *(.text .text.*) }
    /* Copying a constant then costs the same in whatever order they are linked. */
    .rodata : SUBALIGN(8) { *(.rodata .rodata.* .srodata .srodata.*) }
    /* A write to a page that holds code is slow to emulate. */
    .data : ALIGN(4K) { *(.data .data.* .sdata .sdata.*) }
    .bss (NOLOAD) : {
        *(.bss .bss.* .sbss .sbss.*)
        . = ALIGN(16) + 64K;
        STACK_TOP = .;
    }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame) }
}
