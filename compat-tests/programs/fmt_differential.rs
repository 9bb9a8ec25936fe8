// Formats seeded values with `write!` and with `core::write!`, which must agree.
// freestd-fmt's own tests include this file, and run many more rounds.

use std::fmt::{Binary, Debug, Display, LowerExp, LowerHex, Octal, UpperExp, UpperHex, Write as _};

fn main() {
    let run = compare(if option_env!("FREESTD_TEST_FULL").is_some() { 100 } else { 2 });
    println!("{} pairs agree, with digest {:016x}", run.pairs, run.digest);
}

struct Run {
    state: u64,
    pairs: u64,
    /// Covers all the text, so that the output also compares this `core` with the host's.
    digest: u64,
    ours: String,
    expected: String,
}

/// Checks each format with the value `v`, a random width `w` and a random precision `p`.
macro_rules! formats {
    ($name:ident<$($bound:ident),*>($v:ident, $w:ident, $p:ident): $($format:literal)*) => {
        fn $name<T: $($bound +)*>(run: &mut Run, $v: T) {
            $(
                let ($w, $p) = (run.count(), run.count());
                write!(run.ours, $format).unwrap();
                core::write!(run.expected, $format).unwrap();
                run.settle($format, $w, $p);
            )*
        }
    };
}

formats!(display<Display>(v, w, p):
    "{v}" "{v:+}" "{v:-#}" "{v:7}" "{v:02}" "{v:032}" "{v:033}" "{v:.2}" "{v:8.2}" "{v:>10}" "{v:.p$}"
    "<{v}>" "é{v:+06}, {v:_>9}" "{v:132}{v:133}" "a text too long to assemble: {v:+5}"
    "{v:w$}" "{v:<w$.p$}" "{v:*^+w$}" "{v:é>w$.0}" "{v:─^w$}" "{v:🦀<w$}" "{v:0w$}" "{v:x<+#0w$.p$}"
);
formats!(debug<Debug>(v, w, p):
    "{v:?}" "{v:#?}" "{v:02x?}" "{v:#X?}" "{v:.1?}" "{v:_^+w$.p$?}" "{v:0w$?}" "{v:?}|{v:04X?}"
);
formats!(radix<LowerHex, UpperHex, Octal, Binary>(v, w, p):
    "{v:x}" "{v:08x}" "{v:#010x}" "{v:+#X}" "{v:}^#w$X}" "{v:o}" "{v:#0w$o}" "{v:08b}" "{v:<+#w$.p$b}"
    "{v:+#b}!" "{v:#o} {v:+#012X} {v:#6x}"
);
formats!(exponent<LowerExp, UpperExp>(v, w, p):
    "{v:e}" "{v:E}" "{v:.p$e}" "{v:+0w$.3E}" "{v:^w$e}"
);

#[derive(Debug)]
#[allow(dead_code, reason = "only printed")]
struct Reading<'a> {
    name: &'a str,
    level: Option<i16>,
    state: State,
}

#[derive(Debug)]
#[allow(dead_code, reason = "only printed")]
enum State {
    Idle,
    Moving(u8, f32),
    Failed { codes: Vec<u32> },
}

fn compare(rounds: u32) -> Run {
    let mut run =
        Run { state: 0x5eed, pairs: 0, digest: 0, ours: String::new(), expected: String::new() };
    for _ in 0..rounds {
        round(&mut run);
    }
    run
}

fn round(run: &mut Run) {
    macro_rules! check {
        ($value:expr => $($formats:ident)*) => {$(
            let value = $value;
            $formats(run, value);
        )*};
    }
    macro_rules! integers {
        ($($type:ty),*) => {$( check!(run.integer(<$type>::BITS) as $type => display debug radix); )*};
    }
    integers!(u8, i8, i16, u32, i32, u64, i64, u128, i128);
    check!(run.integer(16) as u16 => radix exponent);
    check!(run.integer(32) as u32 as usize => debug);
    check!(&(run.integer(32) as i32 as isize) => display);
    check!(run.float() as f32 => display debug exponent);
    check!(run.float() => display debug exponent);
    check!(f32::from_bits(run.next() as u32) => display debug exponent);
    check!(f64::from_bits(run.next()) => display debug exponent);
    check!(run.below(2) == 0 => display debug);
    check!(run.character() => display debug);
    check!(run.text() => display debug);
    let text = run.text();
    check!(text.as_str() => display debug);
    check!(std::net::Ipv4Addr::from_bits(run.next() as u32) => display);
    check!((Box::new(run.character()), [Ok(()), Err(run.next() as i8)]) => debug);

    let state = match run.below(3) {
        0 => State::Idle,
        1 => State::Moving(run.next() as u8, run.float() as f32),
        _ => State::Failed { codes: (0..run.below(3)).map(|_| run.integer(32) as u32).collect() },
    };
    let level = (run.below(4) > 0).then(|| run.next() as i16);
    debug(run, Reading { name: &text, level, state });
}

impl Run {
    fn settle(&mut self, format: &str, width: usize, precision: usize) {
        core::assert_eq!(self.ours, self.expected, "{format} with w = {width}, p = {precision}");
        for byte in self.ours.bytes() {
            self.digest = self.digest.rotate_left(7) ^ u64::from(byte);
        }
        self.pairs += 1;
        self.ours.clear();
        self.expected.clear();
    }

    /// xorshift64.
    fn next(&mut self) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.state
    }

    fn below(&mut self, limit: u32) -> u32 {
        (self.next() >> 32) as u32 % limit
    }

    fn count(&mut self) -> usize {
        let limit = [4, 12, 12, 150][self.below(4) as usize];
        self.below(limit) as usize
    }

    /// Of any length and either sign, and often next to a power of two or ten.
    fn integer(&mut self, bits: u32) -> u128 {
        let limit = u128::MAX >> (127 - self.below(bits));
        let near = u128::from(self.below(3));
        let magnitude = match self.below(4) {
            0 => limit.wrapping_add(near),
            1 => 10u128.pow(limit.ilog10()) + near - 1,
            _ => (u128::from(self.next()) << 64 | u128::from(self.next())) & limit,
        };
        if self.below(4) == 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    /// The kind of value that programs print, or a special one.
    fn float(&mut self) -> f64 {
        const SPECIAL: [f64; 8] =
            [0.0, -0.0, f64::NAN, f64::INFINITY, -f64::INFINITY, 0.5, 1e16, 1e-5];
        match self.below(4) {
            0 => SPECIAL[self.below(8) as usize],
            _ => {
                f64::from(self.integer(32) as i32) / [1.0, 8.0, 100.0, 1e6][self.below(4) as usize]
            }
        }
    }

    fn character(&mut self) -> char {
        const AWKWARD: [char; 8] = ['"', '\'', '\\', '\n', '\0', '\u{7f}', '\u{301}', '\u{200b}'];
        match self.below(4) {
            0 => AWKWARD[self.below(8) as usize],
            1 => char::from_u32(self.integer(21) as u32).unwrap_or('🦀'),
            _ => char::from(self.below(128) as u8),
        }
    }

    fn text(&mut self) -> String {
        (0..self.below(14)).map(|_| self.character()).collect()
    }
}
