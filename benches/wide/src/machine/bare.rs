//! QEMU's mps2-an385, RISC-V virt and raspi0: start-up, the counter, the UART and the lock.

use core::{
    arch::{asm, global_asm},
    ptr,
};

core::cfg_select! {
    cortex_m => {
        global_asm!(
            ".section .start, \"ax\"",
            ".word STACK_TOP, start, {halt}, {halt}",
            ".global start",
            ".thumb_func",
            "start: bl {begin}",
            halt = sym halt,
            begin = sym begin,
        );
        const UART: usize = 0x4000_4000;
        const TIMER: usize = 0x4000_0000;
        const SET_UP: &[(usize, u32)] =
            &[(UART + 16, 16), (UART + 8, 1), (TIMER + 8, u32::MAX), (TIMER, 1)];
        /// A reset request.
        const STOP: &[(usize, u32)] = &[(0xe000_ed0c, 0x05fa_0004)];

        pub fn ticks() -> u32 {
            !get(TIMER + 4)
        }

        macro_rules! mask { () => { "mrs {0}, PRIMASK; cpsid i" } }
        macro_rules! unmask { () => { "msr PRIMASK, {0}" } }
    }
    target_arch = "arm" => {
        global_asm!(
            ".section .start, \"ax\"",
            ".global start",
            "start: ldr sp, =STACK_TOP",
            // Access to the VFP, and then its enable bit.
            "mov r0, #0xf00000",
            "mcr p15, 0, r0, c1, c0, 2",
            "mov r0, #0x40000000",
            "mcr p10, 7, r0, c8, c0, 0",
            "bl {begin}",
            begin = sym begin,
        );
        const UART: usize = 0x2020_1000;
        const SET_UP: &[(usize, u32)] = &[(UART + 0x30, 0x101)];
        /// The watchdog.
        const STOP: &[(usize, u32)] = &[(0x2010_0024, 0x5a00_0001), (0x2010_001c, 0x5a00_0020)];

        pub fn ticks() -> u32 {
            get(0x2000_3004)
        }

        macro_rules! mask { () => { "mrs {0}, cpsr; cpsid i" } }
        macro_rules! unmask { () => { "msr cpsr_c, {0}" } }
    }
    _ => {
        global_asm!(
            ".section .start, \"ax\"",
            ".global start",
            "start: la sp, STACK_TOP",
            "call {begin}",
            begin = sym begin,
        );
        const UART: usize = 0x1000_0000;
        const SET_UP: &[(usize, u32)] = &[];
        /// The test finisher.
        const STOP: &[(usize, u32)] = &[(0x10_0000, 0x5555)];

        pub fn ticks() -> u32 {
            let retired;
            // SAFETY: reading the counter has no effect.
            unsafe { asm!("csrr {}, minstret", out(reg) retired) };
            retired
        }

        macro_rules! mask { () => { "csrrci {0}, mstatus, 8" } }
        macro_rules! unmask { () => { "csrw mstatus, {0}" } }
    }
}

extern "C" fn begin() -> ! {
    SET_UP.iter().for_each(|&(address, value)| set(address, value));
    crate::wide();
    halt()
}

pub fn report(byte: u8) {
    set(UART, byte.into());
}

pub extern "C" fn halt() -> ! {
    loop {
        STOP.iter().for_each(|&(address, value)| set(address, value));
    }
}

fn set(address: usize, value: u32) {
    // SAFETY: callers name a register of this machine.
    unsafe { ptr::with_exposed_provenance_mut::<u32>(address).write_volatile(value) }
}

#[cfg(target_arch = "arm")]
fn get(address: usize) -> u32 {
    // SAFETY: callers name a register of this machine.
    unsafe { ptr::with_exposed_provenance::<u32>(address).read_volatile() }
}

struct Masking;
critical_section::set_impl!(Masking);

// SAFETY: the machine has one core, and masking keeps its handlers out.
unsafe impl critical_section::Impl for Masking {
    unsafe fn acquire() -> u32 {
        let state;
        // SAFETY: this only masks interrupts.
        unsafe { asm!(mask!(), out(reg) state, options(nostack, preserves_flags)) };
        state
    }

    unsafe fn release(state: u32) {
        // SAFETY: this restores what `acquire` found.
        unsafe { asm!(unmask!(), in(reg) state, options(nostack, preserves_flags)) };
    }
}
