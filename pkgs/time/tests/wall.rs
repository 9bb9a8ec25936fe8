//! Setting the date. The setting is the process's, so this is one test.

use std::{
    cell::Cell,
    time::{Duration, UNIX_EPOCH},
};

use freestd_hooks::NO_CLOCK;
use freestd_time::clock::{set_wall, wall};

thread_local! {
    static MONO: Cell<u64> = const { Cell::new(NO_CLOCK) };
    static WALL: Cell<Option<i64>> = const { Cell::new(None) };
}

freestd_hooks::board! {
    time_mono: || MONO.get(),
    time_wall: || WALL.get(),
}

#[test]
fn a_set_date_wins_and_moves_on() {
    let nanos = Duration::from_nanos;
    assert_eq!(wall(), None);
    WALL.set(Some(5));
    assert_eq!(wall(), Some(UNIX_EPOCH + nanos(5)));

    // With no monotonic clock it stands still, and starts when one appears.
    let landing = UNIX_EPOCH - Duration::from_secs(14_182_940);
    set_wall(landing);
    assert_eq!(wall(), Some(landing));
    MONO.set(1_000_000);
    assert_eq!(wall(), Some(landing));
    MONO.set(1_000_250);
    assert_eq!(wall(), Some(landing + nanos(250)));

    // Beyond what the hook's 64 bits of nanoseconds can say.
    let year_3000 = Duration::from_secs(32_503_680_000);
    set_wall(UNIX_EPOCH + year_3000);
    MONO.set(1_000_257);
    assert_eq!(freestd_time::UNIX_EPOCH.elapsed().unwrap(), year_3000 + nanos(7));
}
