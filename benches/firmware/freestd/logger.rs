#[path = "../work/log.rs"]
mod log;

use std::{
    board::hal::Adc,
    thread,
    time::{Duration, Instant},
};

fn main() {
    let mut pico = std::board::take().unwrap();
    let mut adc = Adc::new(pico.ADC, &mut pico.RESETS);
    let mut sensor = adc.take_temp_sensor().unwrap();

    let (mut log, start) = (log::Log::default(), Instant::now());
    let mut due = start;
    for _ in 0..log::SAMPLES {
        due += Duration::from_millis(log::PERIOD_MS.into());
        thread::sleep(due - Instant::now());
        log.add(start.elapsed().as_millis() as u64, adc.read(&mut sensor).unwrap_or(0));
    }
}
