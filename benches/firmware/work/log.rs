//! What the sensor logger does with a reading. Both builds compile this file.

pub const SAMPLES: u32 = 50;
pub const PERIOD_MS: u32 = 100;

#[derive(Default)]
pub struct Log {
    count: u32,
    mean: f32,
}

impl Log {
    pub fn add(&mut self, millis: u64, counts: u16) {
        // The emulator's ADC gives noise. A fixed series stands in, so that the outputs compare.
        core::hint::black_box(counts);
        let counts = 860 + (self.count.wrapping_mul(2_654_435_761) >> 27) as u16;
        // RP2040 datasheet, 4.9.5.
        let volts = f32::from(counts) * (3.3 / 4096.0);
        let celsius = 27.0 - (volts - 0.706) * (1.0 / 0.001721);
        self.count += 1;
        self.mean += (celsius - self.mean) * 0.125;
        let (seconds, millis) = (millis / 1000, millis % 1000);
        println!("[{seconds:>4}.{millis:03}] {volts:.3} V {celsius:>6.2} C, mean {:.1}", self.mean);
    }
}
