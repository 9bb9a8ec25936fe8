//! Every mode against the standard library's text.

use freestd_float::{Case, Float, Text};
use num_bigint::BigUint;
use std::fmt::{Debug, Display, LowerExp, UpperExp, Write};
use std::ops::Range;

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
    for precision in
        [0, 1, 2, 3, 4, 7, 8, 14, 15, 16, 17, 60, 148, 149, 293, 294, 766, 1073, 1074, 1200]
    {
        check_exact(value, precision);
    }
    assert_eq!(freestd_float::display(value, |text| render(text, true)), format!("{value:+}"));
    assert_eq!(freestd_float::exponential(value, Case::Upper, plain), format!("{value:E}"));
    assert_eq!(
        freestd_float::fixed_exponential(value, 2, Case::Upper, plain),
        format!("{value:.2E}")
    );
}

/// The `n` in `range` for which `n * 2^twos / 10^tens` comes closest to an integer.
///
/// By Legendre's theorem, any that comes within `1 / 2n` is a multiple of a denominator in the
/// ratio's continued fraction, and the first multiples come closest.
fn nearly_integral(twos: i32, tens: i32, range: Range<u64>) -> Vec<u64> {
    let side = |twos: i32, tens: i32| BigUint::from(10_u32).pow(tens.max(0) as u32) << twos.max(0);
    let mut divisor = side(-twos, tens);
    let mut remainder = side(twos, -tens) % &divisor;
    let (mut previous, mut denominator, mut found) = (0_u64, 1_u64, Vec::new());
    while denominator < range.end {
        let first = range.start.div_ceil(denominator);
        found.extend(
            (first..first + 4).map(|times| times * denominator).filter(|n| range.contains(n)),
        );
        if remainder == BigUint::ZERO {
            break;
        }
        let term = u64::try_from(&divisor / &remainder).unwrap_or(u64::MAX);
        (previous, denominator) =
            (denominator, term.saturating_mul(denominator).saturating_add(previous));
        (remainder, divisor) = (divisor % &remainder, remainder);
    }
    found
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
                for bits in 0..2000 {
                    check_shortest($float::from_bits(bits));
                    check_exact($float::from_bits(bits), bits as u16 % 7);
                }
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

            /// At each exponent, the floats that most test the precision of the powers of ten: their
            /// interval all but ends on a short decimal, or they are all but a tie.
            #[test]
            fn closest_calls() {
                let hidden = 1_u64 << FRACTION_BITS;
                for biased in 1..2 * $float::MAX_EXP - 1 {
                    let exponent = biased + 1 - $float::MAX_EXP - FRACTION_BITS as i32;
                    let scale = (f64::from(exponent) * 2_f64.log10()).floor() as i32 + 1;
                    let least = if biased == 1 { 1 } else { hidden };
                    let ends = nearly_integral(exponent - 1, scale, 2 * least..4 * hidden);
                    let ties = nearly_integral(exponent + 1, scale - 1, least..2 * hidden);
                    for mantissa in ends.into_iter().map(|end| end / 2).chain(ties) {
                        let bits = (biased as u64 - 1) * hidden + mantissa;
                        for value in [bits, bits + 1].map(|bits| $float::from_bits(bits as $bits)) {
                            let ours = freestd_float::exponential(value, Case::Lower, plain);
                            assert_eq!(ours, format!("{value:e}"));
                        }
                    }
                }
            }

            /// Everyday numbers on either side of a rounding boundary.
            #[test]
            fn almost_halfway_decimals() {
                let mut rng = fastrand::Rng::with_seed(5);
                for _ in 0..count(10_000) {
                    let (kept, precision) = (rng.u64(..) >> rng.u32(14..64), rng.u16(..9));
                    let tie: $float = format!("{kept}.5e-{precision}").parse().unwrap();
                    let offset = (rng.f64() - 0.5) / (1_u64 << rng.u32(..40)) as f64;
                    for value in around(tie).into_iter().chain([tie + offset as $float]) {
                        check_exact(value, precision);
                    }
                }
            }

            #[test]
            fn short_decimals() {
                let mut rng = fastrand::Rng::with_seed(3);
                for _ in 0..count(10_000) {
                    let digits = rng.u32(..) >> rng.u32(..32);
                    let value: $float = format!("{digits}e{}", rng.i32(-30..30)).parse().unwrap();
                    around(value).into_iter().for_each(check_shortest);
                    around(value).into_iter().for_each(|value| check_exact(value, rng.u16(..18)));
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
