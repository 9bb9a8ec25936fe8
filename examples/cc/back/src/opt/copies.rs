//! Arranges assignments so that copy propagation leaves no copy behind.

use crate::{
    analysis::Counts,
    edit::{mentions, remove_nops},
};
use freecc_ir::{BinOp, Function, Inst};

/// How many instructions a pattern may have in its middle.
const FURTHEST: usize = 8;

pub(crate) fn run(f: &mut Function) {
    assign_directly(f);
    remove_nops(f);
    delay_increments(f);
}

/// Whether a register's assignment can move past the instruction, as far as control goes.
fn is_passable(inst: Inst) -> bool {
    inst.pure_def().is_some() || matches!(inst, Inst::Nop | Inst::Store { .. })
}

/// Turns `t = ...; x = t` into `x = ...; t = x`, or just `x = ...`.
fn assign_directly(f: &mut Function) {
    let counts = Counts::new(f);
    for at in 1..f.code.len() {
        let Inst::Copy { dst, src } = f.code[at] else { continue };
        let Some(link) =
            src.reg().filter(|&link| counts.defs(link) == 1 && f.ty(link) == f.ty(dst))
        else {
            continue;
        };
        let is_end =
            |inst: Inst| inst.pure_def() == Some(link) || !is_passable(inst) || mentions(inst, dst);
        let found = (at.saturating_sub(FURTHEST)..at).rev().find(|&before| is_end(f.code[before]));
        let Some(def) = found.filter(|&def| f.code[def].pure_def() == Some(link)) else { continue };
        if counts.uses(link) == 1 || counts.defs(dst) > 1 {
            f.code[def].defs_mut(|reg| *reg = dst);
            f.code[at] = if counts.uses(link) == 1 {
                Inst::Nop
            } else {
                Inst::Copy { dst: link, src: dst.into() }
            };
            f.code[def + 1..=at].rotate_right(1);
        }
    }
}

/// Moves the increment of `x++` down past the uses of the old value, which can then be `x` itself.
fn delay_increments(f: &mut Function) {
    for at in (1..f.code.len()).rev() {
        if let [
            Inst::Copy { dst: old, src },
            Inst::Binary { op: BinOp::Add | BinOp::Sub, dst, a, b, .. },
        ] = f.code[at - 1..=at]
            && src == dst.into()
            && (a == src || a == old.into())
            && b.reg().is_none()
        {
            let passable = |inst: &&Inst| {
                is_passable(**inst) && !mentions(**inst, dst) && inst.pure_def() != Some(old)
            };
            let distance = f.code[at + 1..].iter().take(FURTHEST).take_while(passable).count();
            f.code[at..=at + distance].rotate_left(1);
        }
    }
}
