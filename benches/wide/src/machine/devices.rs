//! A console that is never full, a 1 MHz timer that the case moves, and RAM for a heap.

use core::mem::{self, MaybeUninit};

static mut DATA_REGISTER: u8 = 0;
static mut PRINTED: usize = 0;
/// Twenty minutes after the start.
static mut MICROS: u64 = 1_200_000_000;
static mut RAM: [MaybeUninit<u8>; 256 << 10] = [MaybeUninit::uninit(); _];
static mut RAM_TAKEN: bool = false;

#[inline(never)]
pub fn console(bytes: &[u8]) {
    // SAFETY: the machine has one thread and no interrupts.
    unsafe {
        PRINTED += bytes.len();
        bytes.iter().for_each(|&byte| (&raw mut DATA_REGISTER).write_volatile(byte));
    }
}

pub fn printed() -> usize {
    // SAFETY: as above.
    unsafe { PRINTED }
}

#[inline(always)]
pub fn micros() -> u64 {
    // SAFETY: as above.
    unsafe { (&raw const MICROS).read_volatile() }
}

#[inline(always)]
pub fn advance_clock(by: u32) {
    // SAFETY: as above.
    unsafe { MICROS += u64::from(by) }
}

pub fn take_heap() -> Option<&'static mut [MaybeUninit<u8>]> {
    let (taken, ram) = (&raw mut RAM_TAKEN, &raw mut RAM);
    // SAFETY: as above, and the flag lets the RAM out once.
    unsafe { (!mem::replace(&mut *taken, true)).then(|| (*ram).as_mut_slice()) }
}
