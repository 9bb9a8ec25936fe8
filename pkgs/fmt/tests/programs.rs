//! Runs the formatting programs of `compat-tests` with this crate's macros in place of std's.

mod differential {
    use freestd_fmt::write;

    include!("../../../compat-tests/programs/fmt_differential.rs");

    #[test]
    fn seeded_pairs_agree_with_std() {
        main();
        let full = std::env::var_os("FREESTD_TEST_FULL").is_some();
        let (rounds, least) = if full { (4_000, 2_000_000) } else { (200, 100_000) };
        assert!(compare(rounds).pairs >= least);
    }
}

mod language {
    use freestd_fmt::{
        assert, assert_eq, assert_ne, debug_assert, debug_assert_eq, debug_assert_ne, format,
        panic, todo, unimplemented, unreachable, write, writeln,
    };

    include!("../../../compat-tests/programs/fmt_language.rs");

    #[test]
    fn valid_rust_behaves_as_with_std() {
        main();
    }
}
