//! freestd on QEMU's mps2-an386 (Cortex-M4 with FPU).
#![no_std]
#![cfg(on_board)]

use freestd_qemu::{
    Machine,
    mps2::{Timers, Uart},
};

const ALARM: usize = 9;

// SAFETY: these are the addresses of UART 0 and the timers, which nothing else drives.
static MACHINE: Machine<Uart<0x4000_4000>, Timers<0x4000_0000, 25_000_000, ALARM>> =
    unsafe { Machine::new(Uart::new(), Timers::new()) };

freestd_qemu::board!(MACHINE, guard: 0x2000_0000, alarm: ALARM);
