#![no_std]
#![no_main]

#[macro_use]
extern crate kit;

#[path = "../../../work/log.rs"]
mod log;

use cortex_m::peripheral::NVIC;
use kit::hal::{Adc, Timer, fugit::MicrosDurationU32, pac::Interrupt, timer::Alarm};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut chip = kit::Chip::with_console();
    let mut adc = Adc::new(chip.adc, &mut chip.resets);
    let mut sensor = adc.take_temp_sensor().unwrap();

    // The HAL's delay spins. This sleeps, as freestd does: a masked interrupt still ends a WFI.
    let mut timer = Timer::new(chip.timer, &mut chip.resets, &chip.clocks);
    let mut alarm = timer.alarm_0().unwrap();
    alarm.enable_interrupt();
    cortex_m::interrupt::disable();
    // SAFETY: with PRIMASK set, no handler runs.
    unsafe { NVIC::unmask(Interrupt::TIMER_IRQ_0) };

    let (mut log, start) = (log::Log::default(), timer.get_counter());
    let mut due = start;
    for _ in 0..log::SAMPLES {
        due += MicrosDurationU32::millis(log::PERIOD_MS);
        _ = alarm.schedule_at(due);
        cortex_m::asm::wfi();
        alarm.clear_interrupt();
        NVIC::unpend(Interrupt::TIMER_IRQ_0);
        log.add((timer.get_counter() - start).to_millis(), adc.read(&mut sensor).unwrap_or(0));
    }
    kit::finish()
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    kit::report(info)
}
