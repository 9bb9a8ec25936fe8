//! Random numbers: seeded ones in full, and unpredictable ones by their properties.

use std::collections::HashSet;

use rand::{prelude::*, rngs::StdRng};
use uuid::{NoContext, Timestamp, Uuid};

fn distinct<T: Eq + std::hash::Hash>(make: impl FnMut() -> T) -> usize {
    std::iter::repeat_with(make).take(8).collect::<HashSet<_>>().len()
}

fn filled<E: std::fmt::Debug>(fill: fn(&mut [u8]) -> Result<(), E>) -> [u8; 16] {
    let mut bytes = [0; 16];
    fill(&mut bytes).unwrap();
    bytes
}

fn main() {
    let mut seeded = StdRng::seed_from_u64(4);
    let mut deck = Vec::from_iter(0..12);
    deck.shuffle(&mut seeded);
    println!("{deck:?} {} {}", seeded.random_range(-1.0..1.0), seeded.random::<u64>());
    println!("{}", fastrand::Rng::with_seed(4).u32(..));

    println!("{}", distinct(rand::random::<u128>));
    println!("{}", distinct(|| fastrand::u128(..)));
    println!("{}", distinct(|| filled(getrandom_02::getrandom)));
    println!("{}", distinct(|| filled(getrandom_03::fill)));

    println!("{} {:?}", distinct(Uuid::new_v4), Uuid::new_v4().get_version());
    let timed = Uuid::new_v7(Timestamp::from_unix(NoContext, 1_700_000_000, 0));
    println!("{:.15} {}", timed.to_string(), timed.urn().to_string().parse() == Ok(timed));
}
