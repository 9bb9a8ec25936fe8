/* Handlers have cortex-m-rt's names, so its attributes and a PAC's table bind them. */
PROVIDE(DefaultHandler = __freestd_unhandled);
PROVIDE(NonMaskableInt = DefaultHandler);
PROVIDE(SVCall = DefaultHandler);
PROVIDE(DebugMonitor = DefaultHandler);
PROVIDE(PendSV = __freestd_switch_end == __freestd_switch ? DefaultHandler : __freestd_switch + 1);
PROVIDE(SysTick = DefaultHandler);
EXTERN(__INTERRUPTS);

SECTIONS {
    .vector_table ORIGIN(FLASH) : {
        LONG(__freestd_stack_top)
        LONG(__freestd_reset)
        LONG(NonMaskableInt)
        /* The faults in the gap stay disabled, and so become HardFaults. */
        LONG(__freestd_hard_fault)
        . += 7 * 4;
        LONG(SVCall)
        LONG(DebugMonitor)
        . += 4;
        LONG(PendSV)
        LONG(SysTick)
        KEEP(*(.vector_table.interrupts))
    } > FLASH
}
