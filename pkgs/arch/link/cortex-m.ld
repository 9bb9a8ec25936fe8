/* Handlers have cortex-m-rt's names, so its attributes and a PAC's table bind them. */
PROVIDE(DefaultHandler = __freestd_unhandled);
PROVIDE(NonMaskableInt = DefaultHandler);
PROVIDE(SVCall = DefaultHandler);
PROVIDE(DebugMonitor = DefaultHandler);
PROVIDE(PendSV = __freestd_switch_end == __freestd_switch ? DefaultHandler | 1 : __freestd_switch + 1);
PROVIDE(SysTick = DefaultHandler);
EXTERN(__INTERRUPTS __freestd_hard_fault);

SECTIONS {
    /* GNU ld, which links C programs, leaves the Thumb bit out of a symbol's value. */
    .vector_table ORIGIN(FLASH) : {
        LONG(__freestd_stack_top)
        LONG(__freestd_reset | 1)
        LONG(NonMaskableInt | 1)
        /* The faults in the gap stay disabled, and so become HardFaults. */
        LONG(__freestd_hard_fault | 1)
        . += 7 * 4;
        LONG(SVCall | 1)
        LONG(DebugMonitor | 1)
        . += 4;
        LONG(PendSV | 1)
        LONG(SysTick | 1)
        KEEP(*(.vector_table.interrupts))
    } > FLASH
}
