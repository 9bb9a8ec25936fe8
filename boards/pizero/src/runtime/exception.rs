//! The Rust halves of the exception handlers in `start.s`.

use core::{
    arch::asm,
    sync::atomic::{AtomicBool, Ordering},
};

use freestd_hooks::{Fault, port::thread_has_overflowed};

use super::{
    console::CONSOLE,
    cpu,
    memory::{MAIN_GUARD, STACK, STACK_GUARD},
};
use crate::{interrupt, vfp};

/// The most that one instruction pushes. If it faults, the stack pointer has not moved.
const LARGEST_PUSH: usize = 128;
/// In FPEXC: FPINST2 holds an instruction that was issued behind the bounced one.
const SECOND_INSTRUCTION: u32 = 1 << 28;
/// As a shell shows an abort.
const DOUBLE_FAULT_STATUS: i32 = 134;

#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Kind {
    UndefinedInstruction,
    PrefetchAbort,
    DataAbort,
    FastInterrupt,
}

pub(super) unsafe extern "C" fn interrupt() {
    // SAFETY: the entry in `start.s` calls this, with interrupts masked.
    unsafe { freestd_switch::in_handler(serve) };
}

fn serve() {
    // One job at a time keeps the mask short. The program's handlers go first, so that a burst of
    // input cannot hold them off; the console preempts them anyway.
    let ran = interrupt::run_handlers(|handlers| {
        // SAFETY: the interrupted code had no critical section open.
        unsafe { cpu::unmask() };
        handlers();
        cpu::mask();
    });
    if !ran {
        CONSOLE.poll();
    }
}

/// Returns whether it could finish the instructions that the VFP bounced.
pub(super) extern "C" fn bounce(
    state: &mut vfp::State,
    fpexc: u32,
    first: u32,
    second: u32,
) -> bool {
    state.execute(first).is_some()
        && (fpexc & SECOND_INSTRUCTION == 0 || state.execute(second).is_some())
}

pub(super) extern "C" fn fault(kind: Kind, pc: usize, sp: usize) -> ! {
    static REPORTING: AtomicBool = AtomicBool::new(false);
    if REPORTING.load(Ordering::Relaxed) {
        CONSOLE.flush();
        super::exit::exit(DOUBLE_FAULT_STATUS);
    }
    REPORTING.store(true, Ordering::Relaxed);
    // Nothing is left to return to, so the report may wait for the console.
    interrupt::IN_HANDLER.store(false, Ordering::Relaxed);

    let (kind, address) = match kind {
        Kind::UndefinedInstruction => ("undefined instruction", None),
        Kind::PrefetchAbort => ("prefetch abort", Some(pc)),
        Kind::DataAbort => ("data abort", Some(fault_address())),
        Kind::FastInterrupt => ("fast interrupt", None),
    };
    freestd_hooks::report(match address {
        Some(address) if is_overflow(address, sp) => Fault::StackOverflow,
        _ => Fault::Cpu { kind, pc: Some(pc), address },
    })
}

/// A wild pointer can land in the guard too, but leaves the stack pointer where it was.
#[inline]
pub(super) fn is_overflow(address: usize, sp: usize) -> bool {
    let exhausted = thread_has_overflowed(sp)
        || (STACK.start - MAIN_GUARD..STACK.start + LARGEST_PUSH).contains(&sp);
    exhausted && STACK_GUARD.contains(&address)
}

pub(super) fn fault_address() -> usize {
    let address;
    // SAFETY: reading the fault address register (TRM 3.2.19) has no effect.
    unsafe {
        asm!("mrc p15, 0, {}, c6, c0, 0", out(reg) address, options(nomem, nostack, preserves_flags))
    };
    address
}
