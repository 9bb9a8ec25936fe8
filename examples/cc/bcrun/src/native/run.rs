//! Runs one program on a Cortex-M, with no protection.

use super::import_address;
use crate::{
    Limits, Memory, System,
    memory::zeroed,
    process::{ENOMEM, ENOSYS},
};
use freecc_back::executable::Loader;
use freecc_ir::{Target, system::Syscall};
use std::{
    arch::naked_asm,
    io, ptr,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicPtr, Ordering},
    },
};

struct Running<'a> {
    memory: Memory,
    system: &'a mut dyn System,
    heap_end: u32,
    /// The stack pointer to go back to.
    resume: u32,
}

static RUNNING: AtomicPtr<Running<'static>> = AtomicPtr::new(ptr::null_mut());

/// Runs a program to its end, and returns its exit status. It takes all of `limits.memory` at once,
/// and system calls run on its stack. One program runs at a time.
///
/// # Safety
///
/// Nothing stops the program from touching any memory, so it must be free of undefined behaviour and
/// keep within its stack. The heap must be executable, with no instruction cache before it.
pub unsafe fn run(
    executable: impl io::Read,
    args: &[&str],
    limits: Limits,
    system: &mut impl System,
) -> io::Result<i32> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let loader = Loader::new(executable)?;
    let header = loader.header;
    if header.target != Target::Thumb {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the executable is not Thumb code"));
    }
    let mut bytes = zeroed(limits.memory as usize + header.align as usize)?;
    let start = bytes.as_mut_ptr().expose_provenance() as u32;
    let base = start.next_multiple_of(header.align);
    let mut memory = Memory::over(
        bytes,
        start,
        base - start + header.code + header.data + header.zeroed,
        limits.stack,
    )?;
    let (code, data) = memory.bytes[(base - start) as usize..].split_at_mut(header.code as usize);
    loader.load(code, &mut data[..header.data as usize], base, |import| {
        import_address(import, gate)
    })?;
    let argv = memory.push_args(args)?;
    let mut running = Running { heap_end: memory.stack.end, memory, system, resume: 0 };
    let running = &raw mut running;
    RUNNING.store(running.cast(), Ordering::Release);
    // SAFETY: the image is loaded at `base`, its stack ends at `argv`, and the caller vouches for it.
    Ok(unsafe { enter(args.len() as u32, argv, base + header.entry, &raw mut (*running).resume) })
}

unsafe extern "C" fn gate(number: u32, a: u32, b: u32, c: u32) -> i32 {
    // SAFETY: only the running program calls this, and `run` leaves its state alone until it ends.
    let Running { memory, system, heap_end, resume } =
        unsafe { &mut *RUNNING.load(Ordering::Acquire) };
    match Syscall::ALL.get(number as usize) {
        // SAFETY: `enter` saved `resume`, and no frame since has anything to drop.
        Some(Syscall::Exit) => unsafe { leave(a, *resume) },
        Some(Syscall::Sbrk) => {
            let heap = memory.stack.end..=memory.start + memory.bytes.len() as u32;
            let new = heap_end.checked_add_signed(a as i32).filter(|new| heap.contains(new));
            new.map_or(-ENOMEM, |new| std::mem::replace(heap_end, new) as i32)
        }
        Some(&call) => system.call(call, [a, b, c], memory),
        None => -ENOSYS,
    }
}

/// Saves the registers that a function must keep, and calls `entry` on the stack below `argv`.
#[unsafe(naked)]
unsafe extern "C" fn enter(argc: u32, argv: u32, entry: u32, resume: *mut u32) -> i32 {
    naked_asm!(
        "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}",
        "mov r4, sp; str r4, [r3]; mov sp, r1",
        "dsb; isb; blx r2; udf #0",
    )
}

/// Returns `status` from `enter`.
#[unsafe(naked)]
unsafe extern "C" fn leave(status: u32, resume: u32) -> ! {
    naked_asm!(
        "mov sp, r1",
        "pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; pop {{r4-r7, pc}}"
    )
}
