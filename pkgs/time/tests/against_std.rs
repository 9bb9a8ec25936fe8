//! The same arithmetic on our types and on std's, whose range is the specification on Linux.
#![cfg(target_os = "linux")]

use std::{cell::Cell, fmt::Debug, panic, time as real, time::Duration};

use fastrand::Rng;
use freestd_time::{self as ours, duration_from_nanos, saturating_nanos};

thread_local! {
    static NANOS: Cell<u64> = const { Cell::new(0) };
}

freestd_hooks::board! {
    time_mono: || NANOS.get(),
    time_wall: || Some(NANOS.get().cast_signed()),
}

fn rounds() -> u32 {
    if std::env::var_os("FREESTD_TEST_FULL").is_some() { 2_000_000 } else { 20_000 }
}

fn any_length(rng: &mut Rng) -> u64 {
    rng.u64(..) >> rng.u32(..64)
}

fn duration(rng: &mut Rng) -> Duration {
    let near = |edge: u64, rng: &mut Rng| edge.wrapping_add_signed(rng.i64(-2..=2));
    let secs = [any_length(rng), near(0, rng), near(1 << 63, rng)][rng.usize(..3)];
    Duration::new(secs, [0, 1, 999_999_999, rng.u32(..1_000_000_000)][rng.usize(..4)])
}

#[track_caller]
fn assert_same(ours: impl Debug, real: impl Debug) {
    assert_eq!(format!("{ours:?} {ours:#?}"), format!("{real:?} {real:#?}"));
}

fn panic_message<R: Debug>(work: impl FnOnce() -> R + panic::UnwindSafe) -> String {
    match panic::catch_unwind(work).unwrap_err().downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast::<&str>().unwrap().to_string(),
    }
}

/// Steps a pair of equal times at random, to both ends of the range.
macro_rules! walk {
    ($ours:expr, $real:expr, $($between:ident),*) => {{
        let mut rng = Rng::with_seed(1);
        let (mut ours, mut real) = ($ours, $real);
        for _ in 0..rounds() {
            let step = duration(&mut rng);
            let next = match rng.bool() {
                true => (ours.checked_add(step), real.checked_add(step)),
                false => (ours.checked_sub(step), real.checked_sub(step)),
            };
            assert_same(next.0, next.1);
            if let (Some(next_ours), Some(next_real)) = next {
                assert_eq!(next_ours.cmp(&ours), next_real.cmp(&real));
                $(assert_same(next_ours.$between(ours), next_real.$between(real));)*
                (ours, real) = if rng.u8(..4) == 0 { ($ours, $real) } else { (next_ours, next_real) };
            }
        }
        let (mut ours, mut real) = ($ours, $real);
        ours += Duration::new(5, 1);
        real += Duration::new(5, 1);
        ours -= Duration::from_secs(3600);
        real -= Duration::from_secs(3600);
        assert_same(ours, real);
        assert_eq!(panic_message(|| ours + Duration::MAX), panic_message(|| real + Duration::MAX));
        assert_eq!(panic_message(|| ours - Duration::MAX), panic_message(|| real - Duration::MAX));
    }};
}

#[test]
fn instant_is_std_s() {
    use std::ops::Sub;

    // std has no name for its clock's zero, but shows how far it is from it.
    let now = real::Instant::now();
    let shown = format!("{now:?}");
    let mut fields = shown.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
    let since_zero = Duration::new(fields.next().unwrap(), fields.next().unwrap() as u32);
    let zero = now - since_zero;
    walk!(
        ours::Instant::now(),
        zero,
        duration_since,
        checked_duration_since,
        saturating_duration_since,
        sub
    );
}

#[test]
fn system_time_is_std_s() {
    walk!(ours::UNIX_EPOCH, real::UNIX_EPOCH, duration_since);

    let second = Duration::from_secs(1);
    let ours = ours::UNIX_EPOCH.duration_since(ours::UNIX_EPOCH + second).unwrap_err();
    let real = real::UNIX_EPOCH.duration_since(real::UNIX_EPOCH + second).unwrap_err();
    assert_eq!((format!("{ours:>60}"), ours.duration()), (format!("{real:>60}"), real.duration()));
}

#[test]
fn options_cost_no_room() {
    assert_eq!(size_of::<Option<ours::Instant>>(), size_of::<Option<real::Instant>>());
}

#[test]
fn nanoseconds_convert_exactly() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds() * 10 {
        let whole_seconds = rng.u64(..=u64::MAX / 1_000_000_000) * 1_000_000_000;
        let any = any_length(&mut rng);
        for nanos in [any, !any, whole_seconds, whole_seconds.wrapping_sub(1)] {
            assert_eq!(duration_from_nanos(nanos), Duration::from_nanos(nanos));
            assert_eq!(saturating_nanos(Duration::from_nanos(nanos)), nanos);
        }
        let any = duration(&mut rng);
        assert_eq!(saturating_nanos(any), any.as_nanos().try_into().unwrap_or(u64::MAX));
    }
    assert_eq!(saturating_nanos(Duration::from_nanos(u64::MAX) + Duration::new(0, 1)), u64::MAX);
}

#[test]
fn the_hooks_whole_range_is_read() {
    for nanos in [0, 1, -1, -1_000_000_000, 1_700_000_000_123_456_789, i64::MAX, i64::MIN + 1] {
        NANOS.set(nanos.cast_unsigned());
        let distance = Duration::from_nanos(nanos.unsigned_abs());
        let real =
            if nanos < 0 { real::UNIX_EPOCH - distance } else { real::UNIX_EPOCH + distance };
        assert_same(ours::SystemTime::now(), real);
        assert_eq!(ours::clock::wall(), Some(real));
    }
    NANOS.set(0);
    let start = ours::Instant::now();
    NANOS.set(u64::MAX - 1);
    assert_eq!(start.elapsed(), Duration::from_nanos(u64::MAX - 1));
}
