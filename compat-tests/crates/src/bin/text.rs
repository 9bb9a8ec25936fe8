//! Text, containers and numbers.

use std::{collections::HashMap, error::Error, sync::Mutex};

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{Float, ToPrimitive};
use once_cell::sync::Lazy;
use regex_lite::Regex;
use sha2::{Digest, Sha256};
use unicode_segmentation::UnicodeSegmentation;

const TEXT: &str = "Pump 3 ran from 06:15 to 07:40, and then pump 12 ran until the café closed.";

static TIME: Lazy<Regex> = Lazy::new(|| Regex::new(r"(?<hour>\d\d):(?<minute>\d\d)").unwrap());
lazy_static::lazy_static! {
    static ref UNITS: Mutex<HashMap<&'static str, u32>> = Mutex::new(HashMap::from([("h", 60)]));
}

fn root_mean_square<F: Float>(values: &[F]) -> Option<F> {
    let sum = values.iter().fold(F::zero(), |sum, value| sum + value.powi(2));
    Some((sum / F::from(values.len())?).sqrt())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", TIME.replace_all(TEXT, "$minute past $hour"));
    for time in TIME.captures_iter(TEXT) {
        println!("{}", time["hour"].parse::<u32>()? * UNITS.lock()?["h"]);
    }
    println!("{}", textwrap::fill(TEXT, 24));

    let mut counts = IndexMap::<_, u8>::new();
    TEXT.unicode_words().for_each(|word| *counts.entry(word.to_lowercase()).or_default() += 1);
    counts.shift_remove("and");
    println!("{counts:?} {:?}", TEXT.graphemes(true).collect::<IndexSet<_>>().get_index_of("é"));

    let by_length = TEXT.split(' ').unique().into_group_map_by(|word| word.len());
    println!("{:?}", by_length.iter().sorted().format(" "));
    println!("{:?}", (1..5).combinations(2).map(|pair| pair.iter().join("+")).collect_vec());
    println!("{:?}", (strsim::damerau_levenshtein("pump", "plum"), strsim::jaro("pump", "plum")));

    let wanted = semver::VersionReq::parse(">=1.2, <2")?;
    println!("{} {:?}", wanted.matches(&"1.95.0".parse()?), semver::Version::parse("1.x"));

    let factorial: BigUint = (1..=60_u32).product();
    println!("{factorial} {} {:?}", factorial.sqrt(), factorial.to_f64());
    println!("{:?} {}", root_mean_square(&[3.0_f32, 4.0]), 2.5_f64.floor());
    println!("{} {:x}", hex::encode(Sha256::digest(TEXT)), crc32fast::hash(TEXT.as_bytes()));
    Ok(())
}
