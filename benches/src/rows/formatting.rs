//! Integers, text and whole lines.

use super::floats::reading;
use crate::row::{Case, Row};
use fastrand::Rng;

pub(super) fn rows() -> Vec<Row> {
    vec![
        Row::new("`\"t={} v={}\"`, u32 and i32", "two_integers", |rng| {
            let (t, v) = (unsigned(rng, 32), signed(rng, 32));
            Case::new(&[t, v as u64], format!("t={t} v={v}"))
        })
        .peers(&["core", "itoa", "ufmt", "picolibc"])
        .instructions(0.5, "itoa")
        .flash(1.0, "ufmt"),
        Row::new("u64 `{}`", "long_integer", |rng| {
            let value = unsigned(rng, 64);
            Case::new(&[value], format!("{value}"))
        })
        .peers(&["core", "itoa", "ufmt"])
        .instructions(0.5, "itoa")
        .flash(0.5, "itoa"),
        Row::new("u32 `{:08x}`", "hex", |rng| {
            let value = unsigned(rng, 32);
            Case::new(&[value], format!("{value:08x}"))
        })
        .peers(&["core", "ufmt"])
        .instructions(0.5, "ufmt")
        .flash(1.0 / 3.0, "core"),
        Row::new("str `{:>10}`", "padded_str", |rng| {
            let name = name(rng);
            Case::new(&[], format!("{name:>10}")).text(name)
        })
        .peers(&["core", "picolibc"])
        .instructions(0.5, "picolibc")
        .flash(1.0 / 3.0, "core"),
        Row::new("`{:?}` of a derived 3-field struct", "derived_debug", |rng| {
            let (id, level, ok) = (unsigned(rng, 32), signed(rng, 16), rng.bool());
            let expected = format!("Reading {{ id: {id}, level: {level}, ok: {ok} }}");
            Case::new(&[id, level as u64, ok.into()], expected)
        })
        .peers(&["core", "ufmt"])
        .instructions(0.5, "core")
        .flash(1.0, "ufmt"),
        Row {
            added_sites: Some(10),
            ..Row::new("ten call sites; flash for each further one", "call_sites", call_sites)
        }
        .peers(&["core", "ufmt"])
        .flash(0.8, "core"),
        Row::new("log line: padding, hex and an f32", "log_line", |rng| {
            let (time, name, status) = (unsigned(rng, 32), name(rng), unsigned(rng, 16));
            let value = reading(rng) as f32;
            let expected = format!("[{time:>8}] {name:<10} {status:#06x} {value:.2}\n");
            Case::new(&[time, status, value.to_bits().into()], expected).text(name)
        })
        .peers(&["core"])
        .flash(1.0 / 3.0, "core"),
        Row::new("mixed lines: widths, signs and precision", "mixed_lines", mixed_lines)
            .peers(&["core"])
            .instructions(0.5, "core"),
    ]
}

fn call_sites(rng: &mut Rng) -> Case {
    let (t, v) = (unsigned(rng, 32), signed(rng, 32));
    Case::new(&[t, v as u64], ('a'..='j').map(|key| format!("{key}={t} v={v}")).collect())
}

fn mixed_lines(rng: &mut Rng) -> Case {
    let (count, offset, name) = (unsigned(rng, 32), signed(rng, 32), name(rng));
    let (single, double) = (reading(rng) as f32, reading(rng));
    let expected = format!(
        "{name:<12}|{count:>10}|{offset:+}\n{single:+9.3} V {offset:06} {count:#010x}\n{name:^9.4} {double:10.1}%\n"
    );
    Case::new(&[count, offset as u64, single.to_bits().into(), double.to_bits()], expected)
        .text(name)
}

/// Every bit length up to `bits` is as likely as any other.
pub(super) fn unsigned(rng: &mut Rng, bits: u32) -> u64 {
    (rng.u64(..) | 1 << 63) >> (64 - rng.u32(1..=bits))
}

fn signed(rng: &mut Rng, bits: u32) -> i64 {
    unsigned(rng, bits - 1) as i64 * if rng.bool() { 1 } else { -1 }
}

fn name(rng: &mut Rng) -> String {
    (0..rng.usize(1..=10)).map(|_| rng.lowercase()).collect()
}
