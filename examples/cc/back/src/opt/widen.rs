//! Keeps `int`s that index arrays in 64 bits, so that x86-64 need not extend them at each use.
//!
//! From here on an `I32` operation may read the low half of an `I64` register.

use crate::{
    analysis::{Mention, loop_depths, mentions},
    edit::{Edits, binary, param_count},
};
use freecc_ir::{BinOp, Function, Inst, Reg, Ty, UnOp, Val};

/// Whether the instruction gives the extended result if its operands are extended.
fn carries_extension(f: &Function, inst: Inst) -> bool {
    match inst {
        Inst::Copy { .. } | Inst::Binary { exact: true, .. } => true,
        Inst::Binary { op: BinOp::Shr, b, .. } => f.as_int(b).is_some(),
        _ => false,
    }
}

/// Returns whether anything changed.
pub(super) fn run(f: &mut Function) -> bool {
    let wide = choose(f);
    if !wide.contains(&true) {
        return false;
    }
    f.reg_types.iter_mut().zip(&wide).filter(|(_, wide)| **wide).for_each(|(ty, _)| *ty = Ty::I64);
    let is_wide = |val: Val| val.reg().is_none_or(|reg| wide[reg.index()]);
    let (mut edits, params) = (Edits::default(), param_count(f));
    for at in 0..f.code.len() {
        let mut inst = f.code[at];
        let (mut wide_result, mut wide_operands) = (false, carries_extension(f, inst));
        inst.writes(|reg| wide_result |= wide[reg.index()]);
        inst.reads(|reg| wide_operands &= wide[reg.index()]);
        f.code[at] = match inst {
            Inst::Unary { op: UnOp::Convert, ty: Ty::I32, dst, src }
                if f.ty(dst) == Ty::I64 && is_wide(src) =>
            {
                Inst::Copy { dst, src }
            }
            _ if !wide_result => continue,
            Inst::Copy { .. } if wide_operands => continue,
            Inst::Binary { op, dst, a, b, .. } if wide_operands => binary(op, Ty::I64, dst, a, b),
            _ => {
                inst.defs_mut(|reg| {
                    if wide[reg.index()] {
                        let dst = std::mem::replace(reg, f.new_reg(Ty::I32));
                        edits.insert(
                            params.max(at + 1),
                            Inst::Unary { op: UnOp::Convert, ty: Ty::I32, dst, src: (*reg).into() },
                        );
                    }
                });
                inst
            }
        };
    }
    edits.apply(f);
    true
}

/// The registers that are extended in a loop, and those that they are worked out from.
fn choose(f: &Function) -> Vec<bool> {
    let (depths, mut wanted) = (loop_depths(f), Vec::<(Reg, u8)>::new());
    for (&inst, &depth) in f.code.iter().zip(&depths).filter(|(_, depth)| **depth > 0) {
        if let Inst::Unary { op: UnOp::Convert, ty: Ty::I32, dst, src } = inst {
            wanted.extend(src.reg().filter(|_| f.ty(dst) == Ty::I64).map(|reg| (reg, depth)));
        }
    }
    if wanted.is_empty() {
        return Vec::new();
    }
    let (mentions, mut wide, mut tried) =
        (mentions(f), vec![false; f.reg_types.len()], vec![false; f.reg_types.len()]);
    wanted.sort_by_key(|&(_, depth)| depth);
    while let Some((reg, depth)) = wanted.pop() {
        if std::mem::replace(&mut tried[reg.index()], true) {
            continue;
        }
        let defs = || {
            mentions
                .get(reg.index())
                .iter()
                .copied()
                .map(Mention)
                .filter(|mention| mention.is_def())
                .map(Mention::at)
        };
        // Extending where it is written must not cost more than extending where it is read.
        wide[reg.index()] =
            defs().all(|at| depths[at] <= depth || carries_extension(f, f.code[at]));
        for at in defs().filter(|&at| wide[reg.index()] && carries_extension(f, f.code[at])) {
            f.code[at].reads(|operand| wanted.push((operand, depths[at])));
        }
    }
    wide
}
