//! Arithmetic on constants. What C leaves undefined, and any NaN, is left for run time.

use freecc_ir::{BinOp, Cond, Ty, UnOp};
use std::cmp::Ordering;

pub(super) fn unsigned(ty: Ty, value: i64) -> u64 {
    if ty == Ty::I32 { u64::from(value as u32) } else { value as u64 }
}

fn float(ty: Ty, bits: i64) -> f64 {
    if ty == Ty::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

/// Rounding an `f32` operation's exact result to `f64` first makes no difference.
fn float_bits(ty: Ty, value: f64) -> Option<i64> {
    let bits = if ty == Ty::F32 { (value as f32).to_bits().into() } else { value.to_bits() };
    (!value.is_nan()).then_some(bits as i64)
}

pub(super) fn binary(op: BinOp, ty: Ty, a: i64, b: i64) -> Option<i64> {
    use BinOp::*;
    if ty.is_float() {
        let (a, b) = (float(ty, a), float(ty, b));
        let (_, value) = [(Add, a + b), (Sub, a - b), (Mul, a * b), (Div, a / b)]
            .into_iter()
            .find(|pair| pair.0 == op)?;
        return float_bits(ty, value);
    }
    let (bits, ua, ub) = (8 * ty.size(), unsigned(ty, a), unsigned(ty, b));
    let count = b as u32 % bits;
    Some(match op {
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        Div => a.checked_div(b)?,
        Rem => a.checked_rem(b)?,
        DivU => ua.checked_div(ub)? as i64,
        RemU => ua.checked_rem(ub)? as i64,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Shl => a << count,
        Shr => a >> count,
        ShrU => (ua >> count) as i64,
        Rotate => (ua >> count | ua << ((bits - count) % bits)) as i64,
        MulHigh => ((i128::from(a) * i128::from(b)) >> bits) as i64,
        MulHighU => ((u128::from(ua) * u128::from(ub)) >> bits) as i64,
    })
}

pub(super) fn unary(op: UnOp, from: Ty, to: Ty, value: i64) -> Option<i64> {
    Some(match op {
        _ if to == Ty::F80 => return None,
        UnOp::Neg if from.is_float() => value ^ 1 << (8 * from.size() - 1),
        UnOp::Neg => value.wrapping_neg(),
        UnOp::Not => !value,
        UnOp::Sext8 => (value as i8).into(),
        UnOp::Zext8 => (value as u8).into(),
        UnOp::Sext16 => (value as i16).into(),
        UnOp::Zext16 => (value as u16).into(),
        UnOp::Convert | UnOp::ConvertU => return convert(op == UnOp::Convert, from, to, value),
    })
}

fn convert(signed: bool, from: Ty, to: Ty, value: i64) -> Option<i64> {
    if from.is_float() {
        let value = float(from, value);
        return match (to, signed) {
            (Ty::F32 | Ty::F64, _) => float_bits(to, value),
            (Ty::I32, true) => Some((value as i32).into()),
            (_, true) => Some(value as i64),
            (Ty::I32, false) => Some((value as u32).into()),
            (_, false) => Some(value as u64 as i64),
        };
    }
    let magnitude = unsigned(from, value);
    match to {
        Ty::F32 => float_bits(to, f64::from(if signed { value as f32 } else { magnitude as f32 })),
        Ty::F64 => float_bits(to, if signed { value as f64 } else { magnitude as f64 }),
        _ => Some(if signed { value } else { magnitude as i64 }),
    }
}

pub(super) fn compare(cond: Cond, ty: Ty, a: i64, b: i64) -> bool {
    use Cond::*;
    let marked = matches!(cond, LtU | LeU | GtU | GeU);
    let order = match ty {
        Ty::I32 | Ty::I64 if marked => Some((a as u64).cmp(&(b as u64))),
        Ty::I32 | Ty::I64 => Some(a.cmp(&b)),
        _ => float(ty, a).partial_cmp(&float(ty, b)),
    };
    match order {
        None => marked || cond == Ne,
        Some(Ordering::Less) => matches!(cond, Ne | Lt | Le | LtU | LeU),
        Some(Ordering::Equal) => matches!(cond, Eq | Le | Ge | LeU | GeU),
        Some(Ordering::Greater) => matches!(cond, Ne | Gt | Ge | GtU | GeU),
    }
}
