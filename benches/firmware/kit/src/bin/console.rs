#![no_std]
#![no_main]

extern crate alloc;
#[macro_use]
extern crate kit;

#[path = "../../../work/commands.rs"]
mod commands;

use alloc::vec::Vec;

use embedded_alloc::LlffHeap;
use embedded_hal::digital::OutputPin;

const HEAP_SIZE: usize = 64 * 1024;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this runs once, and nothing else uses the RAM above the statics.
    unsafe { HEAP.init(cortex_m_rt::heap_start().addr(), HEAP_SIZE) };
    let mut led = kit::Chip::with_console().led.into_push_pull_output();
    let (mut commands, mut line) = (commands::Commands::default(), Vec::new());
    loop {
        print!("> ");
        read_line(&mut line);
        let Ok(line) = str::from_utf8(&line) else { break };
        if !commands.run(line, |on| _ = led.set_state(on.into())) {
            break;
        }
    }
    kit::finish()
}

/// With the echo and the backspace that freestd's `stdin` gives a terminal.
fn read_line(line: &mut Vec<u8>) {
    let (uart, mut key) = (kit::uart().unwrap(), [0]);
    line.clear();
    while uart.read_full_blocking(&mut key).is_ok() {
        match key {
            [b'\r' | b'\n'] => break,
            [8 | 127] => _ = line.pop().inspect(|_| uart.write_full_blocking(b"\x08 \x08")),
            [byte] => {
                line.push(byte);
                uart.write_full_blocking(&key);
            }
        }
    }
    uart.write_full_blocking(b"\r\n");
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    kit::report(info)
}
