//! freestd on QEMU's Arm virt (Cortex-A53).
#![no_std]
#![cfg(on_board)]

use freestd_qemu::{
    Machine,
    arm_virt::{GenericTimer, Pl011},
};

// SAFETY: these are the addresses of the UART and the GIC, which nothing else drives.
static MACHINE: Machine<Pl011<0x0900_0000>, GenericTimer<0x0800_0000>> =
    unsafe { Machine::new(Pl011::new(), GenericTimer::new()) };

// The guard reaches down to the devices.
freestd_qemu::board!(MACHINE, guard: 0x3100_0000, alarm: 0);
