//! Benchmarks, which `freestd bench` runs on any board.
//!
//! ```
//! # extern crate freestd as std;
//! #[std::bench]
//! fn sorting(bencher: &mut std::bench::Bencher) {
//!     bencher.iter(|| (0..100).rev().collect::<Vec<u32>>().sort());
//! }
//! # fn main() {}
//! ```
//!
//! Under `cargo test` each one runs once, as a test.

use core::hint::black_box;

/// Measures one routine.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bencher;

impl Bencher {
    /// Runs `routine` many times, and reports its time, allocations and peak heap.
    pub fn iter<T>(&mut self, mut routine: impl FnMut() -> T) {
        let mut repeat = |times: u32| (0..times).for_each(|_| drop(black_box(routine())));
        cfg_select! {
            freestd_bench => { measure::report(&mut repeat) }
            _ => { repeat(1) }
        }
    }
}

/// What `#[bench]` expands to.
#[doc(hidden)]
pub fn __run(benchmark: fn(&mut Bencher)) {
    benchmark(&mut Bencher);
}

#[cfg(freestd_bench)]
mod measure {
    use crate::{
        base::println,
        time::{Duration, Instant},
    };

    /// Long enough that a microsecond clock is exact to a part in a thousand.
    const SAMPLE: Duration = Duration::from_millis(2);
    const SAMPLES: usize = 9;

    pub(super) fn report(repeat: &mut dyn FnMut(u32)) {
        let mut time = |times| {
            let start = Instant::now();
            repeat(times);
            start.elapsed()
        };
        let mut times = 1;
        while time(times) < SAMPLE && times < 1 << 30 {
            times *= 2;
        }
        let mut samples = [(); SAMPLES].map(|()| time(times).as_nanos() as f64 / f64::from(times));
        samples.sort_unstable_by(f64::total_cmp);
        let (median, spread) = (samples[SAMPLES / 2], samples[SAMPLES - 1] - samples[0]);

        // The command looks for this prefix.
        cfg_select! {
            feature = "allocator" => {
                let heap = &crate::allocator::HEAP;
                heap.reset_peak();
                let before = heap.stats();
                repeat(1);
                let after = heap.stats();
                let (count, peak) = (after.count - before.count, after.peak - before.live);
                println!("freestd-bench: {median:>14.2} ns/iter (+/- {spread:.2}), {count} allocs/iter, {peak} B peak heap");
            }
            _ => { println!("freestd-bench: {median:>14.2} ns/iter (+/- {spread:.2})"); }
        }
    }
}
