//! freestd in firmware on cortex-m-rt and rp2040-hal, with freestd's heap and panic handler.
#![no_main]

use std::{
    collections::HashMap,
    hooks::adapters::{Counter, Delay, Region, Serial},
    process, thread,
    time::{Duration, Instant},
};

use bsp::{
    Board, Uart,
    hal::{Timer, pac},
};

static CONSOLE: Serial<Uart> = Serial::crlf();
static CLOCK: Counter<Timer, 64> = Counter::new();
static DELAY: Delay<Timer> = Delay::new();
static HEAP: Region<{ 32 * 1024 }> = Region::new();

std::hooks::program! {
    write: |_, bytes| CONSOLE.write(bytes),
    flush: || CONSOLE.flush(),
    time_mono: || CLOCK.raw_nanos::<1_000_000, _>(|timer| timer.get_counter().ticks()),
    sleep: |nanos| DELAY.sleep(nanos),
    heap: |_| HEAP.take(),
    exit: bsp::halt,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let board = Board::new(pac::Peripherals::take().unwrap());
    CONSOLE.install(board.uart);
    CLOCK.install(board.timer);
    DELAY.install(board.timer);

    // From here on it is ordinary Rust.
    let start = Instant::now();
    let mut litres = HashMap::new();
    for (pump, flow) in [("east", 1.5), ("west", 0.25), ("east", 2.0)] {
        thread::sleep(Duration::from_millis(100));
        let total = litres.entry(pump).or_insert(0.0);
        *total += flow;
        println!("{:.1} s: {pump} has pumped {total} l", start.elapsed().as_secs_f32());
    }
    process::exit(0)
}
