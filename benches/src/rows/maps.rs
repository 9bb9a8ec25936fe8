//! Looking up a key that is present.

use crate::row::{Case, Row};

const KEYS: usize = 200;

pub(super) fn rows() -> Vec<Row> {
    vec![
        hits("`HashMap<u32, u32>` hit, 200 keys", "map_integers"),
        hits("`HashMap<&str, u32>` hit, 200 keys of 4 to 12 letters", "map_strings"),
    ]
}

fn hits(title: &'static str, program: &'static str) -> Row {
    let mut entries = Vec::new();
    let row = Row::with_cases(title, program, KEYS + 500, |rng| {
        let insert = entries.len() < KEYS;
        if insert {
            let name: String = (0..rng.usize(4..=12)).map(|_| rng.lowercase()).collect();
            entries.push((rng.u32(..), name));
        }
        let index = if insert { entries.len() - 1 } else { rng.usize(..KEYS) };
        let (number, name) = entries[index].clone();
        Case::new(&[number.into(), index as u64, insert.into()], String::new()).text(name)
    });
    Row { warm_up: KEYS, ..row }.peers(&["hashbrown"]).instructions(0.5, "hashbrown")
}
