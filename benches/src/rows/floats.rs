//! Floats, both of the size that sensors give and from the whole range.

use crate::row::{Case, Row};
use fastrand::Rng;

pub(super) fn rows() -> Vec<Row> {
    let f32_fixed = |title, value: fn(&mut Rng) -> f32| {
        Row::new(title, "f32_fixed", |rng| single(value(rng), |value| format!("{value:.2}")))
            .peers(&["core"])
    };
    let f32_shortest = |title, value: fn(&mut Rng) -> f32| {
        Row::new(title, "f32_shortest", |rng| single(value(rng), |value| format!("{value}")))
            .peers(&["core", "ryu", "zmij"])
    };
    let f64_fixed = |title, value: fn(&mut Rng) -> f64| {
        Row::new(title, "f64_fixed", |rng| double(value(rng), |value| format!("{value:.6}")))
            .peers(&["core"])
    };
    let f64_shortest = |title, value: fn(&mut Rng) -> f64| {
        Row::new(title, "f64_shortest", |rng| double(value(rng), |value| format!("{value}")))
            .peers(&["core", "ryu", "zmij"])
    };
    let f64_exponent = |title, value: fn(&mut Rng) -> f64| {
        Row::new(title, "f64_exponent", |rng| double(value(rng), |value| format!("{value:.3e}")))
            .peers(&["core"])
    };
    vec![
        f32_fixed("f32 `{:.2}`, readings", |rng| reading(rng) as f32)
            .peers(&["picolibc"])
            .instructions(0.25, "core")
            .flash(0.25, "picolibc"),
        f32_fixed("f32 `{:.2}`, random bits", any_f32),
        f32_shortest("f32 `{}`, readings", |rng| reading(rng) as f32),
        f32_shortest("f32 `{}`, random bits", any_f32),
        f64_shortest("f64 `{}`, readings", reading).instructions(0.5, "zmij").flash(0.5, "zmij"),
        // `{}` writes out some 150 zeros here, where ryu and zmij write an exponent as `{:?}` does.
        f64_shortest("f64 `{}`, random bits", any_f64),
        Row::new("f64 `{:?}`, random bits", "f64_debug", |rng| {
            double(any_f64(rng), |value| format!("{value:?}"))
        })
        .peers(&["core", "zmij"])
        .instructions(0.5, "zmij"),
        f64_fixed("f64 `{:.6}`, readings", reading),
        f64_fixed("f64 `{:.6}`, random bits", any_f64),
        f64_exponent("f64 `{:.3e}`, readings", reading),
        f64_exponent("f64 `{:.3e}`, random bits", any_f64),
    ]
}

fn single(value: f32, text: fn(f32) -> String) -> Case {
    Case::new(&[value.to_bits().into()], text(value))
}

fn double(value: f64, text: fn(f64) -> String) -> Case {
    Case::new(&[value.to_bits()], text(value))
}

/// Either sign, any decade from 0.01 to 10,000, and a full mantissa.
pub(super) fn reading(rng: &mut Rng) -> f64 {
    let decade = [0.01, 0.1, 1.0, 10.0, 100.0, 1000.0][rng.usize(..6)];
    decade * (1.0 + 9.0 * rng.f64()) * if rng.bool() { 1.0 } else { -1.0 }
}

fn any_f32(rng: &mut Rng) -> f32 {
    f32::from_bits(rng.u32(..f32::INFINITY.to_bits()) | u32::from(rng.bool()) << 31)
}

fn any_f64(rng: &mut Rng) -> f64 {
    f64::from_bits(rng.u64(..f64::INFINITY.to_bits()) | u64::from(rng.bool()) << 63)
}
