//! A counter that only counts its loop's turns instead counts up to zero. That saves a comparison,
//! and the register of the limit.

use crate::{
    analysis::{Counts, Scan},
    edit::{Edits, binary},
};
use freecc_ir::{BinOp, Cond, Function, Inst, Target, Val};

/// How far apart a counter's increment and test, or its start and its loop, may be.
const FURTHEST: usize = 24;

/// Returns whether anything changed.
pub(super) fn run(f: &mut Function) -> bool {
    if f.target == Target::Bytecode {
        return false;
    }
    let (mut scan, counts, mut edits) = (Scan::new(f), Counts::new(f), Edits::default());
    let has_preheader = scan.preheaders(f);
    for at in 0..f.code.len() {
        let inst = f.code[at];
        if let Inst::Branch { cond: Cond::Lt | Cond::LtU, ty, a, b: limit, target } = inst
            && let Some(counter) =
                a.reg().filter(|&reg| (counts.defs(reg), counts.uses(reg)) == (2, 2))
            && let Some(within) =
                scan.innermost().filter(|within| f.code[within.start] == Inst::Label(target))
            && let Some(step) = (at.saturating_sub(FURTHEST)..at)
                .rev()
                .take_while(|&step| is_straight(f.code[step]))
                .find(|&step| f.code[step].pure_def() == Some(counter))
            && matches!(f.code[step], Inst::Binary { op: BinOp::Add, a: old, b, .. } if (old, b) == (a, Val::small(1)))
            && !ty.is_float()
            && scan.unchanged(limit, within.start)
            && let Some(first) = start_below(f, within.start, inst)
            && scan.open.last().is_some_and(|&index| has_preheader[index])
        {
            let left = f.new_reg(ty);
            edits.insert(within.start, binary(BinOp::Sub, ty, left, first, limit));
            edits.insert(at, binary(BinOp::Add, ty, left, left.into(), Val::small(1)));
            f.code[at] = Inst::Branch { cond: Cond::Ne, ty, a: left.into(), b: Val::ZERO, target };
        }
        scan.pass(inst);
    }
    edits.apply(f)
}

fn is_straight(inst: Inst) -> bool {
    inst.falls_through() && !matches!(inst, Inst::Label(_) | Inst::Branch { .. })
}

/// The constant at which the counter of `test` enters the loop at `start`, if that passes the test.
fn start_below(f: &Function, start: usize, test: Inst) -> Option<Val> {
    let Inst::Branch { cond, ty, a: counter, b: limit, .. } = test else { return None };
    let leads_in = |inst: &&Inst| inst.pure_def().is_some() || matches!(inst, Inst::Branch { .. });
    let before = || f.code[..start].iter().rev().take(FURTHEST).take_while(leads_in);
    let &Inst::Copy { src: first, .. } = before().find(|inst| inst.pure_def() == counter.reg())?
    else {
        return None;
    };
    let value = f.as_int(first).filter(|&value| value >= 0)?;
    let skips = |inst: &Inst| {
        matches!(*inst, Inst::Branch { cond: guard, ty: guard_ty, a, b, .. }
        if (guard_ty, a, b) == (ty, limit, first) && (guard == cond.negated(ty).swapped() || (guard, cond, value) == (Cond::Eq, Cond::LtU, 0)))
    };
    let guarded = before()
        .take_while(|inst| limit.reg().is_none() || inst.pure_def() != limit.reg())
        .any(skips);
    (guarded || f.as_int(limit).is_some_and(|limit| value < limit)).then_some(first)
}
