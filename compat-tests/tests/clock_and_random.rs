//! `std::clock` and `std::rand` on every board.

use std::collections::HashSet;

use freestd_compat_tests::{run, sampled_boards};

#[test]
fn a_seed_gives_the_same_numbers_everywhere_and_keys_never_repeat() {
    let (mut seeded, mut keys) = (HashSet::new(), HashSet::new());
    for board in sampled_boards().chain(sampled_boards()) {
        let text = run("fixtures/any/clock_and_random.rs", board).expect_status(0).text();
        let (number, key) = text.split_once('\n').unwrap();
        seeded.insert(number.to_owned());
        assert!(keys.insert(key.to_owned()), "{board} repeated a key");
    }
    assert_eq!(seeded.len(), 1);
}
