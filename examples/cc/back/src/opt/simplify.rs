//! Rewrites one instruction as a cheaper one, given what its operands were made from.

use super::fold;
use crate::{analysis::Scan, edit::binary};
use freecc_ir::{BinOp, Cond, Function, Inst, Mem, Operand, Reg, Target, Ty, UnOp, Val};

pub(super) struct Simplifier<'a> {
    pub(super) f: &'a mut Function,
    pub(super) scan: &'a Scan,
}

/// A comparison, or its known outcome.
enum Test {
    Known(bool),
    Of(Cond, Ty, Val, Val),
}

impl Simplifier<'_> {
    /// One step, or `None` if no rule applies.
    pub(super) fn step(&mut self, inst: Inst) -> Option<Inst> {
        match inst {
            Inst::Unary { op, ty, dst, src } => self.unary(op, ty, dst, src),
            Inst::Binary { op, ty, exact, dst, a, b } => self.binary(op, ty, exact, dst, a, b),
            Inst::Compare { cond, ty, dst, a, b } => Some(match self.test(cond, ty, a, b)? {
                Test::Known(holds) => Inst::Copy { dst, src: Val::small(holds.into()) },
                Test::Of(cond, ty, a, b) => Inst::Compare { cond, ty, dst, a, b },
            }),
            Inst::Branch { cond, ty, a, b, target } => Some(match self.test(cond, ty, a, b)? {
                Test::Known(true) => Inst::Jump(target),
                Test::Known(false) => Inst::Nop,
                Test::Of(cond, ty, a, b) => Inst::Branch { cond, ty, a, b, target },
            }),
            Inst::JumpTable { index, table } => self.f.tables[table as usize]
                .get(self.f.as_int(index)? as usize)
                .map(|&label| Inst::Jump(label)),
            Inst::Load { access, dst, base, index } => self
                .address(base, index)
                .map(|(base, index)| Inst::Load { access, dst, base, index }),
            Inst::Store { access, src, base, index } => match self.uncut(src, access.mem.size()) {
                Some(src) => Some(Inst::Store { access, src, base, index }),
                None => self.address(base, index).map(|(base, index)| Inst::Store {
                    access,
                    src,
                    base,
                    index,
                }),
            },
            _ => None,
        }
    }

    fn constant(&mut self, dst: Reg, ty: Ty, value: i64) -> Option<Inst> {
        Some(Inst::Copy { dst, src: self.f.int(ty, value) })
    }

    /// `val` as `x op constant`, and whether that is exact.
    fn with_constant(&self, val: Val, wanted: BinOp, wanted_ty: Ty) -> Option<(Val, i64, bool)> {
        match self.scan.definition(self.f, val)? {
            Inst::Binary { op, ty, exact, a, b, .. } if (op, ty) == (wanted, wanted_ty) => {
                Some((a, self.f.as_int(b)?, exact))
            }
            _ => None,
        }
    }

    /// What `val` was before an extension that left its low `bytes` alone.
    fn uncut(&self, val: Val, bytes: u32) -> Option<Val> {
        match self.scan.definition(self.f, val).filter(|_| bytes <= 2)? {
            Inst::Unary { op: UnOp::Sext8 | UnOp::Zext8, src, .. } if bytes == 1 => Some(src),
            Inst::Unary { op: UnOp::Sext16 | UnOp::Zext16, src, .. } => Some(src),
            _ => None,
        }
    }

    /// The least and greatest that an `I32` can be, as far as the instruction that made it shows.
    fn range(&self, val: Val) -> (i64, i64) {
        let whole = (i32::MIN.into(), i32::MAX.into());
        match self.scan.def_position(val).map(|at| self.f.code[at]) {
            Some(Inst::Compare { .. }) => (0, 1),
            Some(Inst::Unary { op, .. }) => extension_range(op).unwrap_or(whole),
            Some(Inst::Load { access, .. }) => {
                access.mem.extension().and_then(extension_range).unwrap_or(whole)
            }
            Some(Inst::Binary { op, ty: Ty::I32, b, .. }) => match (op, self.f.as_int(b)) {
                (BinOp::And, Some(mask @ 0..)) => (0, mask),
                (BinOp::RemU, Some(divisor @ 1..)) => (0, divisor - 1),
                (BinOp::ShrU, Some(count @ 1..32)) => (0, i64::from(u32::MAX) >> count),
                _ => whole,
            },
            _ => whole,
        }
    }

    fn address(&mut self, base: Val, index: Val) -> Option<(Val, Val)> {
        let offset = self.f.as_int(index)?;
        if base.reg().is_none() {
            return (offset != 0)
                .then(|| self.f.offset_address(base, offset))?
                .map(|sum| (sum, Val::ZERO));
        }
        let (base, more, _) = self.with_constant(base, BinOp::Add, self.f.target.pointer())?;
        let reach = if self.f.target == Target::Thumb { 0..128 } else { -0x8000..0x8000 };
        let sum = offset.checked_add(more).filter(|sum| reach.contains(sum))?;
        Some((base, Val::small(sum as i16)))
    }

    fn unary(&mut self, op: UnOp, ty: Ty, dst: Reg, src: Val) -> Option<Inst> {
        let to = if matches!(op, UnOp::Convert | UnOp::ConvertU) { self.f.ty(dst) } else { ty };
        if let Some(value) = self.f.as_int(src) {
            return self.constant(dst, to, fold::unary(op, ty, to, value)?);
        }
        if let Some((least, most)) = extension_range(op) {
            let (low, high) = self.range(src);
            if least <= low && high <= most {
                return Some(Inst::Copy { dst, src });
            }
            let bytes = if most < 256 { Mem::U8 } else { Mem::U16 }.size();
            return self.uncut(src, bytes).map(|src| Inst::Unary { op, ty, dst, src });
        }
        match (op, ty, to) {
            (UnOp::Convert, Ty::I64, Ty::I32) => match self.scan.definition(self.f, src)? {
                Inst::Unary { op: UnOp::Convert | UnOp::ConvertU, ty: Ty::I32, src, .. } => {
                    Some(Inst::Copy { dst, src })
                }
                _ => None,
            },
            // Extending with zeros is free on x86-64, and makes a constant upper half on Thumb.
            (UnOp::Convert, Ty::I32, Ty::I64) if self.range(src).0 >= 0 => {
                Some(Inst::Unary { op: UnOp::ConvertU, ty, dst, src })
            }
            _ => None,
        }
    }

    fn binary(&mut self, op: BinOp, ty: Ty, exact: bool, dst: Reg, a: Val, b: Val) -> Option<Inst> {
        use BinOp::*;
        let rank = |val| match self.f.operand(val) {
            Operand::Reg(_) => 0,
            Operand::Int(_) => 2,
            _ => 1,
        };
        match (self.f.as_int(a), self.f.as_int(b)) {
            (Some(a), Some(b)) => self.constant(dst, ty, fold::binary(op, ty, a, b)?),
            _ if op.commutes() && rank(a) > rank(b) => {
                Some(Inst::Binary { op, ty, exact, dst, a: b, b: a })
            }
            _ if ty.is_float() => None,
            (_, Some(constant)) => self.by_constant(op, ty, exact, dst, a, constant),
            (Some(0), _) if op == Sub => Some(Inst::Unary { op: UnOp::Neg, ty, dst, src: b }),
            _ if a == b && matches!(op, Sub | Xor) => self.constant(dst, ty, 0),
            _ if a == b && matches!(op, And | Or) => Some(Inst::Copy { dst, src: a }),
            _ if op == Or => self.rotation(ty, dst, a, b).or_else(|| self.rotation(ty, dst, b, a)),
            _ => None,
        }
    }

    fn rotation(&mut self, ty: Ty, dst: Reg, left: Val, right: Val) -> Option<Inst> {
        let ((x, up, _), (y, down @ 1..64, _)) = (
            self.with_constant(left, BinOp::Shl, ty)?,
            self.with_constant(right, BinOp::ShrU, ty)?,
        ) else {
            return None;
        };
        let native = ty == Ty::I32 || self.f.target == Target::X86_64;
        (native && x == y && up > 0 && up + down == i64::from(8 * ty.size()))
            .then(|| binary(BinOp::Rotate, ty, dst, x, Val::small(down as i16)))
    }

    fn by_constant(
        &mut self,
        op: BinOp,
        ty: Ty,
        exact: bool,
        dst: Reg,
        a: Val,
        value: i64,
    ) -> Option<Inst> {
        use BinOp::*;
        let magnitude = fold::unsigned(ty, value);
        let log = magnitude.is_power_of_two().then(|| i64::from(magnitude.trailing_zeros()));
        let unary = |op| Some(Inst::Unary { op, ty, dst, src: a });
        let (op, a, value, exact) = match (op, value, log) {
            (Add | Sub | Or | Xor | Shl | Shr | ShrU, 0, _)
            | (Mul | Div | DivU, 1, _)
            | (And, -1, _) => {
                return Some(Inst::Copy { dst, src: a });
            }
            (Mul | And, 0, _) | (Rem | RemU, 1, _) => return self.constant(dst, ty, 0),
            (Or, -1, _) => return self.constant(dst, ty, -1),
            (Mul | Div, -1, _) => return unary(UnOp::Neg),
            (Xor, -1, _) => return unary(UnOp::Not),
            (And, 0xff, _) if ty == Ty::I32 => return unary(UnOp::Zext8),
            (And, 0xffff, _) if ty == Ty::I32 => return unary(UnOp::Zext16),
            (Add, ..) if a.reg().is_none() => {
                return self.f.offset_address(a, value).map(|src| Inst::Copy { dst, src });
            }
            (Sub, ..) => (Add, a, value.wrapping_neg(), exact && value != i32::MIN.into()),
            (Mul, _, Some(log)) => (Shl, a, log, exact && value > 0),
            (DivU, _, Some(log)) => (ShrU, a, log, false),
            (RemU, _, Some(_)) => (And, a, value.wrapping_sub(1), false),
            (Div | Rem, 1.., Some(_)) if ty == Ty::I32 && self.range(a).0 >= 0 => {
                (if op == Div { DivU } else { RemU }, a, value, false)
            }
            (Add | Mul | And | Or | Xor, ..) => {
                let (x, inner, inner_exact) = self.with_constant(a, op, ty)?;
                let merged = fold::binary(op, ty, inner, value)?;
                (op, x, merged, exact && inner_exact && merged == ty.wrap(merged))
            }
            (Shl | Shr | ShrU, 0..64, _) => {
                let within = |inner: i64| (0..i64::from(8 * ty.size()) - value).contains(&inner);
                let (x, inner, inner_exact) =
                    self.with_constant(a, op, ty).filter(|found| within(found.1))?;
                (op, x, inner + value, exact && inner_exact)
            }
            _ => return None,
        };
        Some(Inst::Binary { op, ty, exact, dst, a, b: self.f.int(ty, value) })
    }

    fn test(&mut self, cond: Cond, ty: Ty, a: Val, b: Val) -> Option<Test> {
        use Cond::*;
        match (self.f.as_int(a), self.f.as_int(b)) {
            (Some(a), Some(b)) => Some(Test::Known(fold::compare(cond, ty, a, b))),
            (Some(_), None) => Some(Test::Of(cond.swapped(), ty, b, a)),
            _ if ty.is_float() => None,
            _ if a == b => Some(Test::Known(fold::compare(cond, ty, 0, 0))),
            (_, Some(0)) => match (cond, self.scan.definition(self.f, a)) {
                (LtU | GeU, _) => Some(Test::Known(cond == GeU)),
                (GtU | LeU, _) => Some(Test::Of(if cond == GtU { Ne } else { Eq }, ty, a, b)),
                (Eq | Ne, _) if matches!(self.f.operand(a), Operand::Slot(..)) => {
                    Some(Test::Known(cond == Ne))
                }
                (Eq | Ne, Some(Inst::Compare { cond: inner, ty, a, b, .. })) => {
                    Some(Test::Of(if cond == Ne { inner } else { inner.negated(ty) }, ty, a, b))
                }
                (
                    Eq | Ne,
                    Some(Inst::Unary {
                        op: UnOp::Convert | UnOp::ConvertU, ty: Ty::I32, src, ..
                    }),
                ) if ty == Ty::I64 => Some(Test::Of(cond, Ty::I32, src, b)),
                _ => None,
            },
            _ => None,
        }
    }
}

fn extension_range(op: UnOp) -> Option<(i64, i64)> {
    match op {
        UnOp::Sext8 => Some((-0x80, 0x7f)),
        UnOp::Zext8 => Some((0, 0xff)),
        UnOp::Sext16 => Some((-0x8000, 0x7fff)),
        UnOp::Zext16 => Some((0, 0xffff)),
        _ => None,
    }
}
