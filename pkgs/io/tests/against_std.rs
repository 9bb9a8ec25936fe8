//! The same seeded operations give the same results with this crate as with std.
#![expect(clippy::duplicate_mod, reason = "the script is compiled against each")]

#[path = "script/random.rs"]
mod random;

#[path = "."]
mod ours {
    use freestd_io as io;

    use crate::random::Random;
    pub(crate) mod script;
}

#[path = "."]
mod real {
    use std::io;

    use crate::random::Random;
    pub(crate) mod script;
}

#[test]
fn seeded_operations() {
    let runs = if std::env::var_os("FREESTD_TEST_FULL").is_some() { 2_000_000 } else { 40_000 };
    for seed in 0..runs {
        let (ours, real) = (ours::script::transcript(seed), real::script::transcript(seed));
        for (step, pair) in ours.iter().zip(&real).enumerate() {
            assert_eq!(pair.0, pair.1, "seed {seed}, after {:#?}", &real[..step]);
        }
        assert_eq!(ours.len(), real.len(), "seed {seed}");
    }
}

// Error numbers and their texts are those of Linux.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn fixed_cases() {
    let (ours, real) = (ours::script::fixed_cases(), real::script::fixed_cases());
    ours.iter().zip(&real).for_each(|(ours, real)| assert_eq!(ours, real));
    assert_eq!(ours.len(), real.len());
}

#[test]
fn a_result_is_one_word() {
    assert_eq!(size_of::<freestd_io::Result<()>>(), size_of::<usize>());
}

#[test]
fn an_error_frees_what_it_carries() {
    #[derive(Debug)]
    struct Counted(#[expect(dead_code)] std::sync::Arc<()>);
    impl std::fmt::Display for Counted {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("counted")
        }
    }
    impl std::error::Error for Counted {}

    let count = std::sync::Arc::new(());
    let error = || freestd_io::Error::other(Counted(count.clone()));
    let held = (error(), error().into_inner(), error().downcast::<Counted>());
    assert_eq!(std::sync::Arc::strong_count(&count), 4);
    drop(held);
    assert_eq!(std::sync::Arc::strong_count(&count), 1);
}
