//! The last words of a program that cannot go on.
//!
//! Nothing here allocates, and only a panic message with arguments links `core::fmt`.

use core::{
    cell::Cell,
    fmt::{Arguments, Write},
    panic::{Location, PanicInfo},
};

use freestd_console::LastWords;
use freestd_hooks::Guarded;

use crate::process::{abort, end};

pub(crate) const PANIC_STATUS: i32 = 101;

/// One more than the id of the core that is reporting, or 0.
static REPORTING: Guarded<Cell<u32>> = Guarded::new(Cell::new(0));

/// Reports a panic, through the program's hook if it has set one, and exits with status 101.
#[cold]
pub fn panic(info: &PanicInfo) -> ! {
    begin();
    match crate::panic::reporter() {
        Some(report) => report(info),
        None => print_panic(info.location(), format_args!("{}", info.message())),
    }
    end(PANIC_STATUS, false)
}

/// Whether a panic is being reported.
#[must_use]
pub fn panicking() -> bool {
    REPORTING.with(Cell::get) == freestd_hooks::core_id().wrapping_add(1)
}

#[inline(always)]
pub(crate) fn print_panic(location: Option<&Location>, message: Arguments) {
    let mut console = LastWords;
    console.say("\nthread 'main' panicked at ");
    if let Some(location) = location {
        console.say(location.file());
        for number in [location.line(), location.column()] {
            console.say(":");
            decimal(&mut console, number);
        }
    }
    console.say(":\n");
    _ = console.write_fmt(message);
    console.say("\n");
}

/// Reports a failed allocation, and aborts.
#[cold]
pub fn out_of_memory(size: usize) -> ! {
    let mut console = begin();
    console.say("memory allocation of ");
    decimal(&mut console, size as u32);
    console.say(" bytes failed\n");
    abort()
}

/// Reports a stack overflow, and aborts.
#[cold]
pub fn stack_overflow() -> ! {
    LastWords.say(
        "\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow, aborting\n",
    );
    abort()
}

/// Reports a CPU fault, and exits with status 139, which a shell reports for `SIGSEGV`.
#[cold]
pub fn cpu_fault(kind: &str, pc: Option<usize>, address: Option<usize>) -> ! {
    let console = LastWords;
    console.say("\nCPU fault: ");
    console.say(kind);
    for (label, value) in [(" at pc 0x", pc), (", address 0x", address)] {
        let Some(value) = value else { continue };
        console.say(label);
        for shift in (0..usize::BITS).step_by(4).rev() {
            console.say_bytes(&[b"0123456789abcdef"[(value >> shift) & 15]]);
        }
    }
    console.say("\n");
    end(139, false)
}

/// The console for a report, unless formatting an earlier report is what failed.
fn begin() -> LastWords {
    let this_core = freestd_hooks::core_id().wrapping_add(1);
    // A second core stays in the loop, so that the first one's report comes out whole.
    loop {
        let earlier = REPORTING
            .with(|core| core.replace(if core.get() == 0 { this_core } else { core.get() }));
        if earlier == 0 {
            return LastWords;
        }
        if earlier == this_core {
            LastWords.say("\npanicked while panicking\n");
            abort()
        }
    }
}

fn decimal(console: &mut LastWords, number: u32) {
    _ = freestd_fmt::write_decimal(console, number);
}
