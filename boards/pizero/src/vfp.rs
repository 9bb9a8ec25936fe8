//! Finishes the instructions that the VFP11 bounces (TRM 22).
//!
//! Its hardware cannot make or take a subnormal, or pass a NaN on. It hands such an operation to
//! this code, so that results are IEEE 754's. Rounding is always to nearest, as Rust requires.
//!
//! Floats are handled as bits here, since the VFP would bounce them again. Single precision is
//! worked out in double and rounded, which gives the same result for these operations.

mod soft;

use core::cmp::Ordering;

const SIGN: u64 = 1 << 63;
const INFINITY: u64 = 0x7ff << 52;
const QUIET_NAN: u64 = INFINITY | 1 << 51;

/// 2 to the power `exponent`.
const fn power_of_two(exponent: i64) -> u64 {
    ((1023 + exponent) as u64) << 52
}

/// The VFP's registers, as `start.s` lays them out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct State {
    /// s0 to s31, which in pairs are d0 to d15.
    pub singles: [u32; 32],
    /// FPSCR.
    pub status: u32,
}

impl State {
    /// Carries out a data-processing instruction; `None` if it is not one that can bounce.
    pub fn execute(&mut self, instruction: u32) -> Option<()> {
        let field = |low: u32, bits: u32| instruction >> low & ((1 << bits) - 1);
        if (field(24, 4), field(9, 3), field(4, 1)) != (0b1110, 0b101, 0) {
            return None;
        }
        let double = field(8, 1) == 1;
        let register = |high, low| (field(high, 4) << 1 | field(low, 1)) as usize;
        let (to, first, second) = (register(12, 22), register(16, 7), register(0, 5));
        let [d, n, m] = [to, first, second].map(|register| self.get(double, register));
        // Multiply-accumulate rounds twice.
        let product = || match soft::multiply(n, m) {
            exact if !double => soft::widen(soft::narrow(exact)),
            rounded => rounded,
        };
        let result = match field(23, 1) << 3 | field(20, 2) << 1 | field(6, 1) {
            0b0000 => soft::add(d, product()),
            0b0001 => soft::add(d, product() ^ SIGN),
            0b0010 => soft::add(d ^ SIGN, product()),
            0b0011 => soft::add(d ^ SIGN, product() ^ SIGN),
            0b0100 => product(),
            0b0101 => product() ^ SIGN,
            0b0110 => soft::add(n, m),
            0b0111 => soft::add(n, m ^ SIGN),
            0b1000 => soft::divide(n, m),
            0b1111 => return self.execute_unary(first, double, to, second),
            _ => return None,
        };
        self.set(double, to, result);
        Some(())
    }

    /// Copies and conversions from integers never bounce by themselves, but can be issued behind
    /// an instruction that does.
    fn execute_unary(
        &mut self,
        operation: usize,
        double: bool,
        to: usize,
        from: usize,
    ) -> Option<()> {
        let (m, integer) = (self.get(double, from), self.singles[from % 32]);
        match operation {
            0b00000 => self.copy(double, to, from, |high| high),
            0b00001 => self.copy(double, to, from, |high| high & !(1 << 31)),
            0b00010 => self.copy(double, to, from, |high| high ^ 1 << 31),
            0b00011 => self.set(double, to, root(m)),
            0b01000 | 0b01001 => self.set_flags(compare(self.get(double, to), m)),
            0b01010 | 0b01011 => self.set_flags(compare(self.get(double, to), 0)),
            0b01111 => self.set(!double, to, m),
            0b10000 => self.set(double, to, f64::from(integer).to_bits()),
            0b10001 => self.set(double, to, f64::from(integer.cast_signed()).to_bits()),
            0b11000..=0b11011 => {
                let whole = to_integer(m, operation & 1 != 0);
                let (min, max) = match operation & 2 {
                    0 => (0, u32::MAX.into()),
                    _ => (i32::MIN.into(), i32::MAX.into()),
                };
                self.singles[to % 32] = whole.max(min).min(max) as u32;
            }
            _ => return None,
        }
        Some(())
    }

    /// The value, as a double, of the register that starts at `single`.
    fn get(&self, double: bool, single: usize) -> u64 {
        if double {
            u64::from(self.singles[(single % 32) | 1]) << 32 | u64::from(self.singles[single % 32])
        } else {
            let value = soft::widen(self.singles[single % 32]);
            // As any operation does, and `widen` does not, this quiets a signalling NaN.
            if value & !SIGN > INFINITY { value | QUIET_NAN } else { value }
        }
    }

    fn set(&mut self, double: bool, single: usize, value: u64) {
        if double {
            self.singles[single % 32] = value as u32;
            self.singles[(single % 32) | 1] = (value >> 32) as u32;
        } else {
            self.singles[single % 32] = soft::narrow(value);
        }
    }

    /// Keeps every bit, of a NaN too, but for what `with_sign` does to the word that has the sign.
    fn copy(&mut self, double: bool, to: usize, from: usize, with_sign: fn(u32) -> u32) {
        let (to, from, high) = (to % 32, from % 32, usize::from(double));
        self.singles[to] = self.singles[from];
        self.singles[to | high] = with_sign(self.singles[from | high]);
    }

    fn set_flags(&mut self, order: Option<Ordering>) {
        let nzcv = match order {
            Some(Ordering::Less) => 0b1000,
            Some(Ordering::Equal) => 0b0110,
            Some(Ordering::Greater) => 0b0010,
            None => 0b0011,
        };
        self.status = self.status & !(0xf << 28) | nzcv << 28;
    }
}

fn compare(a: u64, b: u64) -> Option<Ordering> {
    let key = |bits: u64| {
        let magnitude = (bits & !SIGN).cast_signed();
        (bits & !SIGN <= INFINITY).then_some(if bits & SIGN == 0 { magnitude } else { -magnitude })
    };
    Some(key(a)?.cmp(&key(b)?))
}

fn root(bits: u64) -> u64 {
    match compare(bits, 0) {
        None | Some(Ordering::Less) => QUIET_NAN,
        // Scaled, exactly, to where the hardware can do it.
        Some(Ordering::Greater) if bits < power_of_two(-900) => {
            soft::multiply(soft::root(soft::multiply(bits, power_of_two(200))), power_of_two(-100))
        }
        _ => soft::root(bits),
    }
}

/// Rounds towards zero or to even. A NaN gives 0, and what is too large for 32 bits stays so.
fn to_integer(bits: u64, towards_zero: bool) -> i64 {
    let magnitude = match bits & !SIGN {
        magnitude if magnitude > INFINITY || magnitude < power_of_two(-1) => 0,
        magnitude if magnitude >= power_of_two(32) => 1 << 32,
        // The sum has no bits for a fraction, so it is rounded.
        magnitude if !towards_zero => soft::add(magnitude, power_of_two(52)) - power_of_two(52),
        magnitude => (magnitude & ((1 << 52) - 1) | 1 << 52) >> (1075 - (magnitude >> 52)),
    };
    if bits & SIGN == 0 { magnitude.cast_signed() } else { -magnitude.cast_signed() }
}
