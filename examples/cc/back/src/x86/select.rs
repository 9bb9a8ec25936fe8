//! Shapes the IR to x86-64.

use crate::{
    analysis::{Counts, Scan},
    codegen::select::{addressing_modes, hoist_constants},
    opt::dead,
};
use freecc_ir::{BinOp, Function, Inst, Operand, Ty, UnOp, Val};

pub(super) fn run(f: &mut Function) {
    drop_conversions(f);
    addressing_modes(f);
    dead::run(f);
    hoist_constants(f, costly_constants);
    let counts = Counts::new(f);
    sink_loads(f, &counts);
    sink_offsets(f, &counts);
}

/// Removes truncations, and zero extensions of results whose upper half is already zero.
fn drop_conversions(f: &mut Function) {
    let resizes = |f: &Function, inst| matches!(inst, Inst::Unary { op: UnOp::Convert | UnOp::ConvertU, ty, dst, .. } if !ty.is_float() && !f.ty(dst).is_float());
    if !f.code.iter().any(|&inst| resizes(f, inst)) {
        return;
    }
    let (mut scan, counts) = (Scan::new(f), Counts::new(f));
    let mut widened = Vec::new();
    for at in 0..f.code.len() {
        let mut inst = f.code[at];
        inst.uses_mut(|val| {
            if let Some(Inst::Copy { src, .. }) =
                scan.definition(f, *val).filter(|_| val.reg().is_some())
            {
                *val = if src.reg().is_some() { src } else { *val };
            }
        });
        if let Inst::Unary { op, ty, dst, src } = inst
            && resizes(f, inst)
            && let Some(reg) = src.reg()
        {
            let clears_upper_half = |def| match def {
                Inst::Binary { .. }
                | Inst::Compare { .. }
                | Inst::Load { .. }
                | Inst::Unary { op: UnOp::Zext8 | UnOp::Zext16, .. } => f.ty(reg) == Ty::I32,
                _ => false,
            };
            let clean = op == UnOp::ConvertU
                && counts.defs(reg) == 1
                && scan.def_position(src).is_some_and(|at| clears_upper_half(f.code[at]));
            if ty == Ty::I64 || clean {
                // If it is spilled, all 64 bits must be.
                widened.extend(clean.then_some(reg));
                inst = Inst::Copy { dst, src };
            }
        }
        f.code[at] = inst;
        scan.pass(inst);
    }
    widened.into_iter().for_each(|reg| f.reg_types[reg.index()] = Ty::I64);
}

fn costly_constants(f: &Function, inst: &mut Inst, hoist: &mut dyn FnMut(&mut Val, Ty)) {
    let no_immediate = |val: Val| f.as_int(val).is_none_or(|value| i32::try_from(value).is_err());
    match inst {
        Inst::Load { base, index, .. } | Inst::Store { base, index, .. }
            if index.reg().is_some() && matches!(f.operand(*base), Operand::Symbol(..)) =>
        {
            hoist(base, Ty::I64);
        }
        Inst::Binary { ty: Ty::I64, b, .. } | Inst::Branch { ty: Ty::I64, b, .. }
            if no_immediate(*b) =>
        {
            hoist(b, Ty::I64)
        }
        Inst::Branch { ty: ty @ (Ty::F32 | Ty::F64), b, .. } => hoist(b, *ty),
        _ => {}
    }
}

/// Where `val` is made, if nothing but the instruction at `at` reads it and it can move down to there.
fn movable(
    f: &Function,
    counts: &Counts,
    val: Val,
    at: usize,
    passes: fn(Inst) -> bool,
) -> Option<usize> {
    const FURTHEST: usize = 8;
    let reg = val.reg().filter(|&reg| counts.is_link(reg))?;
    let mut passed =
        (at.saturating_sub(FURTHEST)..at).rev().take_while(|&before| passes(f.code[before]));
    let def = passed.find(|&before| f.code[before].pure_def() == Some(reg))?;
    let mut unchanged = true;
    f.code[def].reads(|read| {
        f.code[def + 1..at]
            .iter()
            .for_each(|inst| inst.writes(|written| unchanged &= written != read))
    });
    unchanged.then_some(def)
}

/// Moves a load down to its only use, where it can become a memory operand.
fn sink_loads(f: &mut Function, counts: &Counts) {
    for at in 1..f.code.len() {
        let (Inst::Binary { a, b, .. } | Inst::Compare { a, b, .. } | Inst::Branch { a, b, .. }) =
            f.code[at]
        else {
            continue;
        };
        let find = |val| {
            movable(f, counts, val, at, |inst| inst.pure_def().is_some())
                .filter(|&def| matches!(f.code[def], Inst::Load { .. }))
        };
        let updated = |&load: &usize| match (f.code[load], f.code.get(at + 1)) {
            (
                Inst::Load { base, index, .. },
                Some(&Inst::Store { base: to, index: to_index, .. }),
            ) => (base, index) == (to, to_index),
            _ => false,
        };
        if let Some(load) = find(a).filter(updated).or(find(b)).or(find(a)) {
            f.code[load..at].rotate_left(1);
        }
    }
}

/// Moves `x + constant` down to the address that uses it, where it can become a displacement.
fn sink_offsets(f: &mut Function, counts: &Counts) {
    for at in 1..f.code.len() {
        let (Inst::Load { base, index, .. } | Inst::Store { base, index, .. }) = f.code[at] else {
            continue;
        };
        let is_offset = |&def: &usize| matches!(f.code[def], Inst::Binary { op: BinOp::Add, ty: Ty::I64, b, .. } if f.as_int(b).is_some());
        let passes = |inst: Inst| inst.pure_def().is_some() || matches!(inst, Inst::Store { .. });
        if let Some(def) = [base, index]
            .into_iter()
            .find_map(|val| movable(f, counts, val, at, passes).filter(is_offset))
        {
            f.code[def..at].rotate_left(1);
        }
    }
}
