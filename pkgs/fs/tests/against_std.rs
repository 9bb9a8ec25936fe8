//! The same seeded paths and strings give the same results with this crate as with std on Unix.
#![cfg(unix)]
#![expect(clippy::duplicate_mod, reason = "the script is compiled against each")]

#[path = "../../io/tests/script/random.rs"]
mod random;

#[path = "."]
mod ours {
    use freestd_fs::{
        os_str::{OsStr, OsString},
        path,
    };

    use crate::random::Random;
    pub(crate) mod script;
}

#[path = "."]
mod real {
    use std::{
        ffi::{OsStr, OsString},
        path,
    };

    use crate::random::Random;
    pub(crate) mod script;
}

#[test]
fn seeded_operations() {
    let runs = if std::env::var_os("FREESTD_TEST_FULL").is_some() { 2_000_000 } else { 20_000 };
    for seed in 0..runs {
        let (ours, real) = (ours::script::transcript(seed), real::script::transcript(seed));
        for (step, pair) in ours.iter().zip(&real).enumerate() {
            assert_eq!(pair.0, pair.1, "seed {seed}, after {:#?}", &real[..step]);
        }
        assert_eq!(ours.len(), real.len(), "seed {seed}");
    }
}

#[test]
#[should_panic = "extension cannot contain path separators: \"b/c\""]
fn an_extension_cannot_have_a_separator() {
    freestd_fs::path::Path::new("a").with_added_extension("b/c");
}
