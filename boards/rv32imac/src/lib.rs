//! freestd on QEMU's RISC-V virt.
#![no_std]
#![cfg(on_board)]

use freestd_qemu::{
    Machine,
    riscv_virt::{ALARM, Clint, GUARD, Uart},
};

// SAFETY: these are the addresses of the UART and the timer, which nothing else drives.
static MACHINE: Machine<Uart<0x1000_0000>, Clint<0x0200_0000, 10_000_000>> =
    unsafe { Machine::new(Uart::new(), Clint::new()) };

freestd_qemu::board!(MACHINE, guard: GUARD, alarm: ALARM);
