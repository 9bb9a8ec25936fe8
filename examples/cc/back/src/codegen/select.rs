//! Shapes the IR to a target's instructions, just before registers are allocated.

use crate::{
    analysis::{Counts, Scan},
    edit::{Edits, first_arg, param_count},
    opt::{flow, hoist},
};
use freecc_ir::{BinOp, Function, Inst, Operand, Reg, Target, Ty, Val};
use std::collections::BTreeMap;

/// Folds sums, and shifts where the target scales an index, into the loads and stores that use them.
pub(crate) fn addressing_modes(f: &mut Function) {
    let (mut scan, counts) = (Scan::new(f), Counts::new(f));
    for at in 0..f.code.len() {
        let mut inst = f.code[at];
        if let Inst::Load { access, base, index, .. } | Inst::Store { access, base, index, .. } =
            &mut inst
            && let Some(mode) = address(f, &scan, &counts, *base, *index)
        {
            (*base, *index, access.shift) = mode;
        }
        f.code[at] = inst;
        scan.pass(inst);
    }
}

fn address(
    f: &mut Function,
    scan: &Scan,
    counts: &Counts,
    base: Val,
    index: Val,
) -> Option<(Val, Val, u8)> {
    let (pointer, thumb) = (f.target.pointer(), f.target == Target::Thumb);
    // What has been moved out of a loop stays out.
    let operands = |f: &Function, val: Val, wanted: BinOp| {
        let at = scan
            .def_position(val)
            .filter(|&at| scan.innermost().is_none_or(|within| within.start < at))?;
        match f.code[at] {
            Inst::Binary { op, ty, a, b, .. } if (op, ty) == (wanted, pointer) => {
                scan.operands_unchanged(f.code[at], at).then_some((a, b))
            }
            _ => None,
        }
    };
    let scaled = |f: &Function, val: Val| {
        let (index, count) = operands(f, val, BinOp::Shl).filter(|_| !thumb)?;
        f.as_int(count).filter(|count| (1..=3).contains(count)).map(|count| (index, count as u8))
    };
    let (a, b) = operands(f, base, BinOp::Add)
        .filter(|_| !thumb || base.reg().is_some_and(|reg| counts.uses(reg) <= 2))?;
    let swap = matches!(f.operand(b), Operand::Symbol(..) | Operand::Slot(..))
        || b.reg().is_some() && scaled(f, a).is_some();
    let (start, distance) = if swap { (b, a) } else { (a, b) };
    distance.reg()?;
    let start = match f.as_int(index)? {
        0 => start,
        offset => f.offset_address(start, offset).filter(|_| !thumb)?,
    };
    let (distance, shift) = scaled(f, distance).unwrap_or((distance, 0));
    Some((start, distance, shift))
}

/// Loads constants before the innermost loop that uses them. `costly` shows its last argument each
/// operand that an instruction would need in a register. One that gets none is made at each use.
pub(crate) fn hoist_constants(
    f: &mut Function,
    costly: impl Fn(&Function, &mut Inst, &mut dyn FnMut(&mut Val, Ty)),
) {
    if !hoist::add_preheaders(f) {
        return;
    }
    let (mut scan, mut edits) = (Scan::new(f), Edits::default());
    let has_preheader = scan.preheaders(f);
    let (mut held, mut types) = (BTreeMap::new(), Vec::new());
    for at in 0..f.code.len() {
        let mut inst = f.code[at];
        if let Some(&index) = scan.open.last().filter(|&&index| has_preheader[index]) {
            let within = scan.loops[index];
            if within.end - within.start <= 64 || scan.dominates(at, within.end) {
                costly(f, &mut inst, &mut |val, ty| {
                    let src = *val;
                    if src.reg().is_none() {
                        *val = *held.entry((index, src, ty as u8)).or_insert_with(|| {
                            let dst = Reg::new(f.reg_types.len() + types.len());
                            types.push(ty);
                            edits.insert(within.start, Inst::Copy { dst, src });
                            dst.into()
                        });
                    }
                });
            }
        }
        f.code[at] = inst;
        scan.pass(inst);
    }
    f.reg_types.extend(types);
    edits.apply(f);
    flow::tidy(f);
}

/// The arguments of the call at `at`.
pub(crate) fn arguments(f: &Function, at: usize) -> &[Inst] {
    &f.code[first_arg(f, at)..at]
}

/// The wishes of a convention that passes values in registers 0 up to `count`, in order.
pub(crate) fn word_wishes(f: &Function, at: usize, count: u8, wish: &mut dyn FnMut(Val, u8)) {
    let mut in_order = |insts: &[Inst]| {
        for (mut inst, register) in insts.iter().copied().zip(0..count) {
            inst.writes(|reg| wish(reg.into(), register));
            inst.uses_mut(|val| wish(*val, register));
        }
    };
    let values = match f.code[at] {
        Inst::Param { .. } if at == 0 => return in_order(&f.code[..param_count(f)]),
        Inst::Call { results, .. } => {
            in_order(arguments(f, at));
            results.map(|reg| reg.map(Val::from))
        }
        Inst::Return { values, .. } => values,
        _ => return,
    };
    values.into_iter().flatten().zip(0..).for_each(|(val, register)| wish(val, register));
}
