//! `Counter` and `TickRate` against 128-bit arithmetic.

use std::thread;

use fastrand::Rng;
use freestd_hooks::{
    NO_CLOCK,
    adapters::{Counter, TickRate},
};

fn exact_nanos(ticks: u64, nom: u64, denom: u64) -> u128 {
    u128::from(ticks) * u128::from(nom) * 1_000_000_000 / u128::from(denom)
}

#[test]
fn every_rate_is_exact() {
    let mut rng = Rng::with_seed(5);
    let rounds = if std::env::var_os("FREESTD_TEST_FULL").is_some() { 5_000_000 } else { 100_000 };
    for _ in 0..rounds {
        let nom = if rng.bool() { 1 } else { rng.u64(1..1000) };
        let denom = u64::from(rng.u32(..) >> rng.u32(..32)).max(1);
        let any = rng.u64(..) >> rng.u32(..64);
        let multiple = any - any % denom;
        for ticks in [any, !any, multiple, multiple.wrapping_sub(1)] {
            let nanos = TickRate::period(nom, denom).nanos(ticks);
            assert_eq!(nanos, exact_nanos(ticks, nom, denom) as u64, "{ticks} of {nom}/{denom} s");
        }
    }
}

#[test]
#[should_panic = "a tick rate cannot be zero"]
fn a_rate_of_zero_is_refused() {
    TickRate::hz(0);
}

fn follows_through_wraps<const BITS: u32>() {
    let clock = Counter::<(), BITS>::new();
    let instant = |ticks| fugit::WrappingInstant::<u32, 3, 32_768_000>::from_ticks(ticks);
    assert_eq!(clock.nanos(|()| instant(1)), NO_CLOCK);
    clock.install(());
    let (mut rng, mut ticks, mask) = (Rng::with_seed(6), 0, u32::MAX >> (32 - BITS));
    for _ in 0..10_000 {
        ticks += u64::from([0, mask, rng.u32(..=mask)][rng.usize(..3)]);
        // The bits above the counter's hold anything.
        let reading = instant(ticks as u32 & mask | rng.u32(..) & !mask);
        assert_eq!(u128::from(clock.nanos(|()| reading)), exact_nanos(ticks, 3, 32_768_000));
    }
}

#[test]
fn any_width_is_widened_without_drift() {
    follows_through_wraps::<1>();
    follows_through_wraps::<16>();
    follows_through_wraps::<24>();
    follows_through_wraps::<32>();
}

#[test]
fn a_full_width_counter_passes_through() {
    let clock = Counter::<(), 64>::new();
    clock.install(());
    assert_eq!(clock.raw_nanos::<1_000_000, u64>(|()| 1 << 40), 1000 << 40);
}

#[test]
fn racing_readers_neither_invent_nor_lose_a_wrap() {
    let clock = Counter::<u8, 8>::new();
    clock.install(0);
    let read = |timer: &mut u8| {
        *timer = timer.wrapping_add(100);
        u64::from(*timer)
    };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!((0..10_000).map(|_| clock.ticks(read)).is_sorted()));
        }
    });
    assert_eq!(clock.ticks(read), Some(40_001 * 100));
}
