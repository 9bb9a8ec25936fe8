//! freestd in firmware on RTIC, which keeps its own allocator.
//!
//! A task may print. It never waits for the console: what does not fit is kept for the next print.
#![no_main]

use std::hooks::adapters::{Counter, Region, Serial};

use bsp::{Uart, hal::Timer};

static CONSOLE: Serial<Uart> = Serial::crlf();
static CLOCK: Counter<Timer, 64> = Counter::new();

std::hooks::program! {
    write: |_, bytes| CONSOLE.write(bytes),
    flush: || CONSOLE.flush(),
    time_mono: || CLOCK.raw_nanos::<1_000_000, _>(|timer| timer.get_counter().ticks()),
    exit: bsp::halt,
}

#[global_allocator]
static HEAP: embedded_alloc::LlffHeap = embedded_alloc::LlffHeap::empty();
static HEAP_RAM: Region<{ 32 * 1024 }> = Region::new();

#[rtic::app(device = bsp::hal::pac)]
mod app {
    use std::{process, time::Instant};

    use bsp::hal::{
        fugit::MicrosDurationU32,
        timer::{Alarm, Alarm0},
    };

    use super::{CLOCK, CONSOLE, HEAP, HEAP_RAM};

    const PERIOD: MicrosDurationU32 = MicrosDurationU32::millis(100);

    #[shared]
    struct Shared {
        samples: Vec<u128>,
    }

    #[local]
    struct Local {
        alarm: Alarm0,
        start: Instant,
    }

    #[init]
    fn init(cx: init::Context) -> (Shared, Local) {
        let mut board = bsp::Board::new(cx.device);
        CONSOLE.install(board.uart);
        CLOCK.install(board.timer);
        let ram = HEAP_RAM.take().unwrap();
        // SAFETY: this runs once, and nothing else has the region.
        unsafe { HEAP.init(ram.as_mut_ptr().expose_provenance(), ram.len()) };

        let start = Instant::now();
        let mut alarm = board.timer.alarm_0().unwrap();
        alarm.enable_interrupt();
        alarm.schedule(PERIOD).unwrap();
        (Shared { samples: Vec::new() }, Local { alarm, start })
    }

    #[task(binds = TIMER_IRQ_0, local = [alarm, start], shared = [samples])]
    fn sample(mut cx: sample::Context) {
        cx.local.alarm.clear_interrupt();
        cx.local.alarm.schedule(PERIOD).unwrap();
        let millis = cx.local.start.elapsed().as_millis();
        println!("sampled at {millis} ms");
        cx.shared.samples.lock(|samples| samples.push(millis));
    }

    #[idle(shared = [samples])]
    fn idle(mut cx: idle::Context) -> ! {
        while cx.shared.samples.lock(|samples| samples.len()) < 3 {
            rtic::export::wfi();
        }
        let samples = cx.shared.samples.lock(std::mem::take);
        println!("{samples:?} in {} bytes of the firmware's heap", HEAP.used());
        process::exit(0)
    }
}
