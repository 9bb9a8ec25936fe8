//! QEMU's mps2-an385: timing each call, and reporting to the host through the UART.

use crate::{Buffer, Input, Result, Write};
use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;
use core::{arch::asm, ptr, slice};

// The CMSDK timer and UART, and the core's reset request.
const TIMER_CONTROL: usize = 0x4000_0000;
const TIMER_VALUE: usize = 0x4000_0004;
const TIMER_RELOAD: usize = 0x4000_0008;
const UART_DATA: usize = 0x4000_4000;
const UART_CONTROL: usize = 0x4000_4008;
const UART_DIVIDER: usize = 0x4000_4010;
const AIRCR: usize = 0xe000_ed0c;

const STACK_BYTES: usize = 8 * 1024;
const PAINT: u32 = 0x5ac3_a53c;

#[repr(C)]
struct Inputs {
    count: usize,
    first: [Input; 0],
}

unsafe extern "C" {
    static INPUTS: Inputs;
    static FLASH_BYTES: u8;
}

static mut OUT: Buffer = Buffer::EMPTY;
/// The stack pointer at each call of the work.
static mut STACK_BASE: usize = 0;

/// As [`run_bare`], in a program that has the buffer's `write_str` whether it calls it or not.
#[inline(never)]
pub fn run(work: fn(&mut Buffer, &'static Input) -> Result) -> ! {
    black_box(<Buffer as Write>::write_str as fn(_, _) -> _);
    run_bare(work)
}

/// Sends the image's size, and then a report of each call.
#[inline(never)]
pub fn run_bare(work: fn(&mut Buffer, &'static Input) -> Result) -> ! {
    set(UART_DIVIDER, 16);
    set(UART_CONTROL, 1);
    set(TIMER_RELOAD, u32::MAX);
    set(TIMER_CONTROL, 1);
    send_word((&raw const FLASH_BYTES).addr() as u32);

    let base: usize;
    // SAFETY: the assembly only reads the stack pointer. The host loads `count` inputs.
    let inputs = unsafe {
        asm!("mov {}, sp", out(reg) base);
        STACK_BASE = base;
        slice::from_raw_parts(INPUTS.first.as_ptr(), INPUTS.count)
    };
    for input in inputs {
        let mut address = base - STACK_BYTES;
        while address < base {
            set(address, PAINT);
            address += 4;
        }
        set(TIMER_VALUE, u32::MAX);
        // SAFETY: the work keeps no reference to the buffer.
        unsafe { end_call(black_box(work)(out(), input)) };
    }
    halt()
}

/// The buffer, for work that cannot use its argument, such as a panic handler.
///
/// # Safety
/// No earlier reference to the buffer may be used again.
#[inline(always)]
pub unsafe fn out() -> &'static mut Buffer {
    let out = &raw mut OUT;
    // SAFETY: the caller makes this the only reference.
    unsafe { &mut *out }
}

/// Sends the call's ticks, stack depth, result and output. Work that never returns calls this.
///
/// # Safety
/// As for [`out`].
#[inline(never)]
pub unsafe fn end_call(result: Result) {
    let ticks = !get(TIMER_VALUE);
    // SAFETY: the call is over, and there is one thread.
    let (base, text) = unsafe { (STACK_BASE, out().take()) };
    let mut depth = STACK_BYTES;
    while depth > 0 && get(base - depth) == PAINT {
        depth -= 4;
    }
    send_word(ticks);
    send_word(depth as u32);
    send_word(result.is_err().into());
    send_word(text.len() as u32);
    send(text);
}

/// Ends the run. The host takes a report that stops short as a failure.
#[unsafe(no_mangle)]
pub extern "C" fn halt() -> ! {
    loop {
        set(AIRCR, 0x05fa_0004);
    }
}

#[inline(never)]
fn send_word(word: u32) {
    send(&word.to_le_bytes());
}

#[inline(never)]
fn send(bytes: &[u8]) {
    for &byte in bytes {
        set(UART_DATA, byte.into());
    }
}

#[inline(always)]
fn set(address: usize, value: u32) {
    // SAFETY: callers name a register of this machine, or free stack.
    unsafe { ptr::with_exposed_provenance_mut::<u32>(address).write_volatile(value) }
}

#[inline(always)]
fn get(address: usize) -> u32 {
    // SAFETY: callers name a register of this machine, or free stack.
    unsafe { ptr::with_exposed_provenance::<u32>(address).read_volatile() }
}

/// Linking `alloc` takes a global allocator, even when nothing allocates.
pub struct NoHeap;

// SAFETY: it never hands out memory.
unsafe impl GlobalAlloc for NoHeap {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
