//! freestd's real handler over the `write` and `exit` hooks, beside the usual `no_std` one.
#![no_std]
#![no_main]

use core::panic::PanicInfo;
use guest::{Write, machine};

#[cfg(peer = "freestd")]
use guest::freestd::panic;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    machine::run(|_, _| panic!("the pump is dry"))
}

#[global_allocator]
static NO_HEAP: machine::NoHeap = machine::NoHeap;

#[cfg(peer = "freestd")]
freestd_hooks::program! {
    write: |_, bytes| {
        // SAFETY: the report is ASCII, and the work that had the buffer never resumes.
        _ = unsafe { machine::out().write_str(str::from_utf8_unchecked(bytes)) };
        bytes.len()
    },
    exit: |_| finish(),
}

#[panic_handler]
fn handler(info: &PanicInfo<'_>) -> ! {
    core::cfg_select! {
        peer = "freestd" => { guest::freestd::fatal::panic(info) }
        _ => {
            // SAFETY: the work that had the buffer never resumes.
            _ = writeln!(unsafe { machine::out() }, "\nthread 'main' {info}");
            finish()
        }
    }
}

fn finish() -> ! {
    // SAFETY: the work that had the buffer never resumes.
    unsafe { machine::end_call(Ok(())) };
    machine::halt()
}
