//! From the firmware's jump to `main`.

use core::arch::global_asm;

use freestd_hooks::Stream;

use super::{console, cpu, entropy, exception, memory};
use crate::{firmware, interrupt};

global_asm!(
    include_str!("start.s"),
    prepare = sym prepare,
    run = sym run,
    interrupt = sym exception::interrupt,
    bounce = sym exception::bounce,
    fault = sym exception::fault,
    stack_top = const memory::STACK.end,
    undefined_instruction = const exception::Kind::UndefinedInstruction as u32,
    prefetch_abort = const exception::Kind::PrefetchAbort as u32,
    data_abort = const exception::Kind::DataAbort as u32,
    fast_interrupt = const exception::Kind::FastInterrupt as u32,
);

/// Runs on the fault stack, since the program's does not exist until the MMU is on.
unsafe extern "C" fn prepare() {
    // SAFETY: this is the first Rust to run, and `start.s` fails a probe that nobody serves.
    unsafe {
        firmware::query();
        memory::map();
        freestd_semihost::probe();
    }
    interrupt::disable_all();
    console::start();
    entropy::start();
    if memory::free_ram().is_empty() {
        freestd_hooks::write(
            Stream::Err,
            b"the program does not fit in RAM: lower gpu_mem in config.txt\n",
        );
        freestd_hooks::flush();
        freestd_hooks::exit(1);
    }
}

unsafe extern "C" fn run() -> ! {
    // SAFETY: no critical section is open, RAM is initialised and the hooks are ready.
    unsafe {
        cpu::unmask();
        freestd_hooks::run_main()
    }
}
