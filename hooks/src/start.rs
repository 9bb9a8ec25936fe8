//! The two calls that go the other way, from a board to the runtime.

use core::{ffi::c_char, ptr};

/// Something that the program cannot survive.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The stack grew into its guard.
    StackOverflow,
    /// The CPU refused an instruction.
    Cpu {
        /// The architecture's name for the fault, such as "data abort".
        kind: &'static str,
        /// The address of the instruction, where the CPU tells it.
        pc: Option<usize>,
        /// The address that it tried to reach, where the CPU tells it.
        address: Option<usize>,
    },
}

/// Prints `fault` and ends the run with a failure. Call it on a stack that still has room.
pub fn report(fault: Fault) -> ! {
    unsafe extern "Rust" {
        safe fn __freestd_fault(fault: Fault) -> !;
    }
    __freestd_fault(fault)
}

/// Runs the program's `main`, flushes the console and exits with its status.
///
/// # Safety
///
/// Call it once, when RAM is initialised and the hooks are ready.
#[inline(always)]
pub unsafe fn run_main() -> ! {
    unsafe extern "C" {
        fn main(argc: i32, argv: *const *const c_char) -> i32;
    }
    // SAFETY: rustc and `#[std::main]` both define `main` with C's signature.
    let status = unsafe { main(0, ptr::null()) };
    crate::flush();
    crate::exit(status)
}
