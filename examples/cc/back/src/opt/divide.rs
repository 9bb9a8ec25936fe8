//! Division by constants, as shifts and multiplications (Granlund and Montgomery, 1994).

use super::fold::unsigned;
use crate::edit::{Cursor, Edits, binary};
use freecc_ir::{BinOp::*, Function, Inst, Target, Ty, UnOp, Val};

/// Returns whether anything changed.
pub(super) fn run(f: &mut Function) -> bool {
    let mut edits = Edits::default();
    for at in 0..f.code.len() {
        let Inst::Binary { op, ty: ty @ (Ty::I32 | Ty::I64), dst, a, b, .. } = f.code[at] else {
            continue;
        };
        let Some(divisor @ 2..) = f.as_int(b).filter(|_| op.divides()) else { continue };
        let (signed, divisor) = (matches!(op, Div | Rem), unsigned(ty, divisor));
        // A virtual machine divides in one step, and ARMv6-M has no long multiplication.
        let target = f.target;
        let mut cursor = edits.at(f, at);
        let quotient = match (target, divisor.is_power_of_two()) {
            (Target::Bytecode, _) | (Target::Thumb, false) => continue,
            (_, true) if !signed => continue,
            (_, true) => by_power_of_two(&mut cursor, ty, a, divisor.ilog2()),
            _ if signed => by_signed(&mut cursor, ty, a, divisor),
            _ => by_unsigned(&mut cursor, ty, a, divisor),
        };
        let last = match op {
            Div | DivU => Inst::Copy { dst, src: quotient },
            _ => binary(Sub, ty, dst, a, cursor.binary(Mul, ty, quotient, b)),
        };
        f.code[at] = last;
    }
    edits.apply(f)
}

fn bits(ty: Ty) -> u32 {
    8 * ty.size()
}

fn by_power_of_two(cursor: &mut Cursor, ty: Ty, x: Val, log: u32) -> Val {
    let sign = if log == 1 { x } else { cursor.with_int(Shr, ty, x, (bits(ty) - 1).into()) };
    let bias = cursor.with_int(ShrU, ty, sign, (bits(ty) - log).into());
    let biased = cursor.binary(Add, ty, bias, x);
    cursor.with_int(Shr, ty, biased, log.into())
}

/// The least `shift` from `least`, and a multiplier, with `x / divisor == x * multiplier >> shift`
/// for every `x` of `precision` bits.
fn reciprocal(divisor: u64, precision: u32, least: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let exact = |shift: u32| {
        let multiplier = (1 << shift) / divisor + 1;
        (multiplier * divisor - (1 << shift) <= 1 << (shift - precision))
            .then_some((multiplier, shift))
    };
    (least..128).find_map(exact).expect("`precision + log2(divisor)` bits are enough")
}

fn by_signed(cursor: &mut Cursor, ty: Ty, x: Val, divisor: u64) -> Val {
    let (multiplier, shift) = reciprocal(divisor, bits(ty) - 1, bits(ty));
    let floor = if ty == Ty::I32 {
        let wide = cursor.convert(UnOp::Convert, ty, Ty::I64, x);
        let product = cursor.with_int(Mul, Ty::I64, wide, multiplier as i64);
        let shifted = cursor.with_int(Shr, Ty::I64, product, shift.into());
        cursor.convert(UnOp::Convert, Ty::I64, ty, shifted)
    } else {
        let high = cursor.with_int(MulHigh, ty, x, multiplier as i64);
        let high = if (multiplier as i64) < 0 { cursor.binary(Add, ty, high, x) } else { high };
        cursor.with_int(Shr, ty, high, (shift - 64).into())
    };
    let sign = cursor.with_int(Shr, ty, x, (bits(ty) - 1).into());
    cursor.binary(Sub, ty, floor, sign)
}

fn by_unsigned(cursor: &mut Cursor, ty: Ty, x: Val, divisor: u64) -> Val {
    let (multiplier, shift) = reciprocal(divisor, bits(ty), bits(ty));
    let fits = multiplier >> bits(ty) == 0;
    if ty == Ty::I32 {
        let wide = cursor.convert(UnOp::ConvertU, ty, Ty::I64, x);
        let quotient = if fits {
            let product = cursor.with_int(Mul, Ty::I64, wide, multiplier as i64);
            cursor.with_int(ShrU, Ty::I64, product, shift.into())
        } else {
            cursor.with_int(MulHighU, Ty::I64, wide, (multiplier << (64 - shift)) as i64)
        };
        return cursor.convert(UnOp::Convert, Ty::I64, ty, quotient);
    }
    let high = cursor.with_int(MulHighU, ty, x, multiplier as i64);
    if fits {
        return cursor.with_int(ShrU, ty, high, (shift - 64).into());
    }
    // The multiplier's 65th bit adds `x`; halving first keeps the sum in range.
    let rest = cursor.binary(Sub, ty, x, high);
    let half = cursor.with_int(ShrU, ty, rest, 1);
    let sum = cursor.binary(Add, ty, half, high);
    cursor.with_int(ShrU, ty, sum, (shift - 65).into())
}
