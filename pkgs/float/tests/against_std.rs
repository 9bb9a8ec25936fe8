//! Every mode against the standard library's text.

use freestd_float::{Case, Float, Text};
use std::fmt::{Debug, Display, LowerExp, UpperExp, Write};

trait Subject: Float + Debug + Display + LowerExp + UpperExp {}
impl Subject for f32 {}
impl Subject for f64 {}

fn count(quick: usize) -> usize {
    if std::env::var_os("FREESTD_TEST_FULL").is_some() { quick * 100 } else { quick }
}

fn render(text: &Text<'_>, plus: bool) -> String {
    let mut unsigned = String::new();
    text.write(|piece| {
        assert!(!piece.is_empty());
        unsigned.write_str(piece)
    })
    .unwrap();
    assert_eq!(unsigned.len(), text.unsigned_len());
    let (head, zeros, tail) = text.parts();
    assert_eq!(unsigned, [head, &"0".repeat(zeros), tail].concat());
    text.sign(plus).to_owned() + &unsigned
}

fn plain(text: &Text<'_>) -> String {
    render(text, false)
}

fn check_shortest(value: impl Subject) {
    assert_eq!(freestd_float::exponential(value, Case::Lower, plain), format!("{value:e}"));
    assert_eq!(freestd_float::display(value, plain), format!("{value}"));
    assert_eq!(freestd_float::debug(value, plain), format!("{value:?}"));
}

fn check_exact(value: impl Subject, precision: u16) {
    let decimals = usize::from(precision);
    assert_eq!(
        freestd_float::fixed(value, precision, plain),
        format!("{value:.decimals$}"),
        "{value:e}"
    );
    assert_eq!(
        freestd_float::fixed_exponential(value, precision, Case::Lower, plain),
        format!("{value:.decimals$e}"),
        "{value:e}"
    );
}

fn check_all(value: impl Subject) {
    check_shortest(value);
    for precision in [0, 1, 2, 3, 4, 7, 17, 24, 25, 60, 148, 149, 766, 1073, 1074, 1200] {
        check_exact(value, precision);
    }
    assert_eq!(freestd_float::display(value, |text| render(text, true)), format!("{value:+}"));
    assert_eq!(freestd_float::exponential(value, Case::Upper, plain), format!("{value:E}"));
    assert_eq!(
        freestd_float::fixed_exponential(value, 2, Case::Upper, plain),
        format!("{value:.2E}")
    );
}

macro_rules! suite {
    ($module:ident, $float:ident, $bits:ident) => {
        mod $module {
            use super::*;

            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;

            fn around(value: $float) -> [$float; 3] {
                [value.next_down(), value, value.next_up()]
            }

            #[test]
            fn edges() {
                let limits = [$float::NAN, $float::INFINITY, $float::MAX, $float::MIN_POSITIVE];
                let ordinary = [0.0, 0.05, 0.5, 0.95, 1.0, 1.5, 2.5, 9.5, 99.995, 1e-4, 1e16, 1e23];
                for value in limits.into_iter().chain(ordinary).flat_map(around) {
                    check_all(value);
                    check_all(-value);
                }
            }

            #[test]
            fn largest_precision() {
                for value in [0.0, 0.1, $float::MAX, $float::from_bits(1)] {
                    check_exact(value, u16::MAX - 1);
                    assert_eq!(
                        freestd_float::fixed(value, u16::MAX, plain),
                        format!("{value:.65535}")
                    );
                    // std overflows here, so its text for one decimal fewer is the reference.
                    assert_eq!(
                        freestd_float::fixed_exponential(value, u16::MAX, Case::Lower, plain),
                        format!("{value:.65534e}").replace('e', "0e")
                    );
                }
            }

            #[test]
            fn powers_of_two() {
                let subnormal = (0..FRACTION_BITS).map(|bit| 1 << bit);
                let normal =
                    (1..2 * $float::MAX_EXP as $bits).map(|biased| biased << FRACTION_BITS);
                for value in subnormal.chain(normal).map($float::from_bits).flat_map(around) {
                    check_shortest(value);
                    check_exact(value, 5);
                }
            }

            #[test]
            fn powers_of_ten() {
                for power in $float::MIN_10_EXP - 17..=$float::MAX_10_EXP {
                    for value in around(format!("1e{power}").parse().unwrap()) {
                        check_shortest(value);
                        check_exact(value, 3);
                        check_exact(value, power.unsigned_abs() as u16);
                    }
                }
            }

            #[test]
            fn smallest_subnormals() {
                (0..2000).map($float::from_bits).for_each(check_shortest);
            }

            /// An odd multiple of `2^-n` is a tie at `n - 1` decimals.
            #[test]
            fn halfway_decimals() {
                let mut rng = fastrand::Rng::with_seed(1);
                for _ in 0..count(10_000) {
                    let odd = rng.$bits(..2 << FRACTION_BITS) >> rng.u32(..FRACTION_BITS) | 1;
                    let places = rng.u16(1..40);
                    let value = odd as $float / (1_u64 << places) as $float;
                    check_shortest(value);
                    check_exact(value, places - 1);
                    check_exact(value, rng.u16(..8));
                }
            }

            /// Here ties, and intervals that end on a short decimal, are common.
            #[test]
            fn near_the_last_integers() {
                let mut rng = fastrand::Rng::with_seed(2);
                for _ in 0..count(20_000) {
                    let mantissa = rng.$bits(1 << FRACTION_BITS..2 << FRACTION_BITS) as $float;
                    check_shortest(mantissa * (1 << rng.u32(..24)) as $float / 256.0);
                }
            }

            #[test]
            fn short_decimals() {
                let mut rng = fastrand::Rng::with_seed(3);
                for _ in 0..count(10_000) {
                    let digits = rng.u32(..) >> rng.u32(..32);
                    let value: $float = format!("{digits}e{}", rng.i32(-30..30)).parse().unwrap();
                    around(value).into_iter().for_each(check_shortest);
                    check_exact(value, rng.u16(..12));
                }
            }

            #[test]
            fn random_bits() {
                let mut rng = fastrand::Rng::with_seed(4);
                for round in 0..count(30_000) {
                    let value = $float::from_bits(rng.$bits(..));
                    check_shortest(value);
                    if round % 8 == 0 {
                        check_exact(value, rng.u16(..1100) >> rng.u32(..10));
                    }
                }
            }
        }
    };
}

suite!(single, f32, u32);
suite!(double, f64, u64);
