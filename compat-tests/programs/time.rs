use std::{
    thread,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

fn main() {
    let start = Instant::now();
    for nap in [0, 1, 700, 12_000].map(Duration::from_micros) {
        let before = Instant::now();
        thread::sleep(nap);
        println!("{nap:?}: {}", before.elapsed() >= nap && before >= start);
    }

    let hour = Duration::from_secs(3600);
    println!("{:?} {:?}", start - (start - hour), (start - hour).duration_since(start));
    println!("{:?}", start.checked_add(Duration::MAX));

    let landing: SystemTime = UNIX_EPOCH - Duration::new(14_182_939, 5);
    let error = landing.duration_since(UNIX_EPOCH).unwrap_err();
    println!("{landing:?} {error} {error:?} {:.3?}", error.duration());
}
