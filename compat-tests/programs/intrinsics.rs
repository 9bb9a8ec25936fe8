//! The routines that the compiler calls, each against a plain counterpart that cannot call it.

use std::{cmp::Ordering, hint::black_box};

const LEN: usize = 160;

#[repr(align(8))]
#[derive(Clone, Copy)]
struct Bytes([u8; LEN]);

struct Rng(u32);

impl Rng {
    fn word(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// Any bit length, and often at or beside a power of two.
    fn number(&mut self) -> u64 {
        let bits = match self.word() & 7 {
            0 => u64::MAX,
            1 => 1 << 63,
            _ => u64::from(self.word()) << 32 | u64::from(self.word()),
        };
        (bits >> (self.word() & 63)).wrapping_add(u64::from(self.word() & 7 == 0))
    }
}

/// Checks every byte, so that a write outside the range shows too.
fn expect(bytes: &Bytes, at: usize, len: usize, inside: impl Fn(usize) -> u8) {
    for (index, byte) in bytes.0.iter().enumerate() {
        let offset = index.wrapping_sub(at);
        assert_eq!(*byte, if offset < len { inside(offset) } else { index as u8 }, "{at} {len}");
    }
}

fn memory(to: usize, from: usize, len: usize, rng: &mut Rng) {
    let counting = Bytes(std::array::from_fn(|index| index as u8));
    let source = black_box(Bytes(counting.0.map(|byte| !byte)));

    let mut bytes = black_box(counting);
    bytes.0.copy_within(from..from + len, to);
    expect(&bytes, to, len, |offset| (from + offset) as u8);

    let (mut bytes, value) = (black_box(counting), rng.word() as u8);
    bytes.0[to..][..len].fill(value);
    expect(&bytes, to, len, |_| value);
    bytes.0[to..][..len].fill(0);
    expect(&bytes, to, len, |_| 0);

    let (copy, original) = (&mut bytes.0[to..][..len], &source.0[from..][..len]);
    copy.copy_from_slice(original);
    assert_eq!(black_box(&*copy).cmp(original), Ordering::Equal);
    expect(&bytes, to, len, |offset| !(from + offset) as u8);

    // The first difference decides, whatever follows it.
    if let Some(at) = (rng.word() as usize).checked_rem(len) {
        let copy = &mut bytes.0[to..][..len];
        copy[at..].iter_mut().take(2).for_each(|byte| *byte ^= rng.word() as u8 | 1);
        assert_eq!(black_box(&*copy).cmp(original), copy[at].cmp(&original[at]));
        assert!(black_box(&*copy) != original);
    }
}

fn plain_product(a: u64, b: u64) -> u64 {
    (0..64).filter(|bit| b >> bit & 1 == 1).fold(0, |sum, bit| sum.wrapping_add(a << bit))
}

/// Divides as each type. A quotient and remainder are right if they give back the dividend.
macro_rules! divide {
    ($a:expr, $b:expr, $($int:ty)*) => {$(
        let (a, b) = ($a as $int, $b as $int);
        if let Some(quotient) = a.checked_div(b) {
            let rest = black_box(a) % b;
            assert_eq!(i128::from(quotient) * i128::from(b) + i128::from(rest), a.into());
            assert!(rest.abs_diff(0) < b.abs_diff(0) && (rest == 0 || (rest > 0) == (a > 0)));
        }
    )*};
}

fn main() {
    let mut rng = Rng(1);
    // Every short length at every pair of alignments, overlapping both ways.
    for len in 0..36 {
        for pair in 0..16 {
            memory(4 + (pair & 3), (pair >> 2) + 4 * (rng.word() as usize % 3), len, &mut rng);
        }
    }
    for _ in 0..200 {
        let [to, from, len] = [31, 31, 127].map(|mask| rng.word() as usize & mask);
        memory(to, from, len, &mut rng);
    }
    println!("copies, fills and comparisons agree");

    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| black_box(rng.number()));
        assert_eq!(a.wrapping_mul(b), plain_product(a, b));
        divide!(a, b, u32 u64);
        let [a, b] = [a, b].map(|it| if rng.word() & 1 == 0 { it } else { it.wrapping_neg() });
        divide!(a, b, i32 i64);
    }
    println!("products and quotients agree");
}
