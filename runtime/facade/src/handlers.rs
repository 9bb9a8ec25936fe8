//! Where a bare program goes when it panics or faults.

use freestd_hooks::Fault;

use crate::base::__freestd::{fatal, sched};

#[cfg(feature = "panic-handler")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    fatal::panic(info)
}

#[unsafe(no_mangle)]
fn __freestd_fault(fault: Fault) -> ! {
    match fault {
        Fault::StackOverflow => fatal::stack_overflow(),
        Fault::Cpu { kind, pc, address } => fatal::cpu_fault(kind, pc, address),
    }
}

#[unsafe(no_mangle)]
fn __freestd_stack_floor() -> usize {
    sched::running().map_or(0, |task| task.floor())
}

/// What the sysroot's back ends for `getrandom` call.
#[cfg(freestd_sysroot)]
#[unsafe(no_mangle)]
fn __freestd_secure_bytes(buf: &mut [u8]) -> bool {
    freestd_rand::secure_bytes(buf).is_ok()
}
