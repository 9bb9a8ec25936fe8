//! `Delay` and `Entropy` as a board's hooks, beside a counter that wraps every 66 ms.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use freestd_hooks::adapters::{Counter, Delay, Entropy};

static ELAPSED_NANOS: AtomicU64 = AtomicU64::new(0);

struct Timer;

impl embedded_hal::delay::DelayNs for Timer {
    fn delay_ns(&mut self, nanos: u32) {
        ELAPSED_NANOS.fetch_add(nanos.into(), Relaxed);
    }
}

struct Trng {
    healthy: bool,
}

impl rand_core::TryCryptoRng for Trng {}

impl rand_core::TryRng for Trng {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, buf: &mut [u8]) -> Result<(), Self::Error> {
        buf.fill(4);
        self.healthy.then_some(()).ok_or(std::fmt::Error)
    }
}

static CLOCK: Counter<(), 16> = Counter::new();
static DELAY: Delay<Timer> = Delay::new();
static TRNG: Entropy<Trng> = Entropy::new();

freestd_hooks::board! {
    time_mono: || CLOCK.raw_nanos::<1_000_000, _>(|()| (ELAPSED_NANOS.load(Relaxed) / 1000) as u16),
    sleep: |nanos| DELAY.sleep(nanos),
    entropy: |buf| TRNG.fill(buf),
}

#[test]
fn a_delay_is_whole_with_no_clock_and_misses_no_wrap_with_one() {
    const MINUTE: u64 = 60_000_000_000;
    let refusal = std::panic::catch_unwind(|| DELAY.sleep(1)).unwrap_err();
    assert!(refusal.downcast::<&str>().unwrap().contains("`freestd_sleep`"));

    DELAY.install(Timer);
    freestd_hooks::sleep(MINUTE);
    assert_eq!(ELAPSED_NANOS.swap(0, Relaxed), MINUTE);

    CLOCK.install(());
    for _ in 0..100 {
        freestd_hooks::sleep(MINUTE);
    }
    let elapsed = ELAPSED_NANOS.load(Relaxed);
    assert!(elapsed > 40 * 65_536_000);
    assert_eq!(freestd_hooks::time_mono(), Some(elapsed - elapsed % 1000));
}

#[test]
fn entropy_comes_only_from_a_healthy_generator() {
    let mut buf = [0; 5];
    assert_eq!(freestd_hooks::entropy(&mut buf), 0);
    TRNG.install(Trng { healthy: true });
    assert_eq!((freestd_hooks::entropy(&mut buf), buf), (5, [4; 5]));
    assert_eq!(TRNG.with(|_| freestd_hooks::entropy(&mut buf)), Some(0));
    TRNG.with(|trng| trng.healthy = false);
    assert_eq!(freestd_hooks::entropy(&mut buf), 0);
}
