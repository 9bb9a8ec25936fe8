//! A board whose only hook is a wall clock.

use std::cell::Cell;

use freestd_time::{Duration, Instant, sleep};

thread_local! {
    static WALL: Cell<i64> = const { Cell::new(1_000_000) };
}

freestd_hooks::board! { time_wall: || Some(WALL.replace(WALL.get() + 10)) }

#[test]
fn instant_and_sleep_follow_it_but_never_back() {
    let start = Instant::now();
    sleep(Duration::from_micros(1));
    let slept = Instant::now();
    assert!((1000..1100).contains(&(slept - start).as_nanos()));
    WALL.set(0);
    assert_eq!(Instant::now(), slept);
    assert!(Instant::now() > slept);
}
