//! `sleep` on boards with a sleep hook.

use std::cell::{Cell, RefCell};

use freestd_hooks::NO_CLOCK;
use freestd_time::{Duration, Instant, sleep};

thread_local! {
    static NOW: Cell<u64> = const { Cell::new(NO_CLOCK) };
    static ASKED: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
    static IN_HANDLER: Cell<bool> = const { Cell::new(false) };
}

freestd_hooks::board! {
    time_mono: || NOW.get(),
    sleep: |nanos| {
        ASKED.with_borrow_mut(|asked| asked.push(nanos));
        // An interrupt wakes the core every 400 ns.
        NOW.set(NOW.get().saturating_add(nanos.min(400)));
    },
    in_interrupt: || IN_HANDLER.get(),
}

#[test]
fn sleeps_again_when_woken_early() {
    NOW.set(77);
    let start = Instant::now();
    sleep(Duration::from_micros(1));
    assert_eq!(start.elapsed(), Duration::from_micros(1));
    assert_eq!(ASKED.take(), [1000, 600, 200]);
}

#[test]
fn needs_no_clock() {
    sleep(Duration::ZERO);
    sleep(Duration::from_mins(90));
    assert_eq!(ASKED.take(), [3_600_000_000_000, 1_800_000_000_000]);
}

#[test]
#[should_panic = "cannot sleep in an interrupt handler"]
fn refuses_in_a_handler() {
    IN_HANDLER.set(true);
    sleep(Duration::from_nanos(1));
}
