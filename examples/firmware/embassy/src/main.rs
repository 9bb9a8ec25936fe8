//! freestd in firmware on Embassy, which keeps its own panic handler.
//!
//! Tasks wait with Embassy's timers and channels: `thread::sleep` would hold up the executor.
#![no_main]

mod time_driver;

use std::{
    hooks::adapters::{Counter, Region, Serial},
    process,
    time::Instant,
};

use bsp::{Board, Uart, hal::pac};
use embassy_executor::Spawner;
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, channel::Channel};
use embassy_time::{TICK_HZ, Timer};

static CONSOLE: Serial<Uart> = Serial::crlf();
static CLOCK: Counter<(), 64> = Counter::new();
static HEAP: Region<{ 32 * 1024 }> = Region::new();

std::hooks::program! {
    write: |_, bytes| CONSOLE.write(bytes),
    flush: || CONSOLE.flush(),
    time_mono: || CLOCK.raw_nanos::<{ TICK_HZ as u32 }, _>(|()| embassy_time_driver::now()),
    heap: |_| HEAP.take(),
    exit: bsp::halt,
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    eprintln!("valves closed: {}", info.message());
    process::exit(1)
}

static REPORTS: Channel<CriticalSectionRawMutex, String, 4> = Channel::new();

#[embassy_executor::task(pool_size = 2)]
async fn pump(name: &'static str, period_ms: u64) {
    for stroke in 1.. {
        Timer::after_millis(period_ms).await;
        REPORTS.send(format!("{name} made stroke {stroke}")).await;
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let board = Board::new(pac::Peripherals::take().unwrap());
    time_driver::start(board.timer);
    CONSOLE.install(board.uart);
    CLOCK.install(());

    let start = Instant::now();
    spawner.spawn(pump("east", 200).unwrap());
    spawner.spawn(pump("west", 300).unwrap());
    for _ in 0..3 {
        let report = REPORTS.receive().await;
        println!("{:.1} s: {report}", start.elapsed().as_secs_f32());
    }
    process::exit(0)
}
