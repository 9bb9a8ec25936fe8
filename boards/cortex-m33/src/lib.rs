//! freestd on QEMU's mps2-an505 (Cortex-M33 with FPU).
#![no_std]
#![cfg(on_board)]

use freestd_qemu::{
    Machine,
    mps2::{Timers, Uart},
};

const ALARM: usize = 4;

// SAFETY: these are the addresses of UART 0 and the timers, which nothing else drives.
static MACHINE: Machine<Uart<0x5020_0000>, Timers<0x5000_0000, 20_000_000, ALARM>> =
    unsafe { Machine::new(Uart::new(), Timers::new()) };

freestd_qemu::board!(MACHINE, guard: 0x3800_0000, alarm: ALARM);
