//! Moves out of loops what is the same on every turn.

use crate::{
    analysis::{Aliases, Counts, Scan, find_loops, label_positions},
    edit::{Edits, targets, targets_mut},
};
use freecc_ir::{Function, Inst, Label, Operand};

/// In a loop longer than this, only what runs on every turn is worth a register.
const SHORT_LOOP: usize = 64;
/// How many loops one instruction may leave.
const MOST_LEVELS: usize = 4;

/// Gives the jumps back to each loop's start their own label, so that code put before it runs once.
/// Returns whether there are any loops.
pub(crate) fn add_preheaders(f: &mut Function) -> bool {
    if find_loops(f).is_empty() {
        return false;
    }
    let (positions, mut edits) = (label_positions(f), Edits::default());
    let (mut inner, mut count) = (vec![None; positions.len()], f.label_count);
    for at in 0..f.code.len() {
        targets_mut(f, at, |label| {
            let start = positions[label.0 as usize] as usize;
            if start < at {
                *label = *inner[label.0 as usize].get_or_insert_with(|| {
                    count += 1;
                    edits.insert(start + 1, Inst::Label(Label(count - 1)));
                    Label(count - 1)
                });
            }
        });
    }
    f.label_count = count;
    edits.apply(f)
}

/// Returns whether anything moved.
pub(super) fn run(f: &mut Function) -> bool {
    let (mut scan, counts, labels) = (Scan::new(f), Counts::new(f), label_positions(f));
    let aliases = Aliases::new(f, &counts, &scan.loops);
    let has_preheader = scan.preheaders(f);
    let mut edits = Edits::default();
    // The last place where the code might leave for good, and the jumps since then.
    let (mut last_exit, mut reach) = (0, Vec::<(usize, usize)>::new());
    for at in 0..f.code.len() {
        let inst = f.code[at];
        let dst = inst.pure_def().filter(|&dst| counts.defs(dst) == 1);
        let can_leave = |&index: &usize| {
            let found = scan.loops[index];
            let mut jumps = reach.iter().rev().take_while(|(from, _)| *from > found.start);
            let certain =
                last_exit <= found.start && jumps.all(|&(from, to)| from < to && to <= at);
            let safe = match inst {
                Inst::Load { base, .. } => {
                    !aliases.loop_clobbers(f, index, base) && (certain || is_in_object(f, base))
                }
                Inst::Binary { op, ty, b, .. } if op.divides() && !ty.is_float() => {
                    certain || f.as_int(b).is_some_and(|b| b > 0)
                }
                _ => true,
            };
            let worthwhile = found.end - found.start <= SHORT_LOOP || scan.dominates(at, found.end);
            safe && worthwhile && has_preheader[index] && scan.operands_unchanged(inst, found.start)
        };
        let outermost = dst.and_then(|_| {
            scan.open.iter().rev().take(MOST_LEVELS).copied().take_while(can_leave).last()
        });
        scan.pass(inst);
        if let Some((dst, index)) = dst.zip(outermost) {
            let start = scan.loops[index].start;
            edits.insert(start, std::mem::replace(&mut f.code[at], Inst::Nop));
            scan.moved(dst, start);
        }
        if matches!(inst, Inst::Call { .. } | Inst::Return { .. } | Inst::JumpTable { .. })
            || reach.len() > SHORT_LOOP
        {
            last_exit = at;
            reach.clear();
        } else {
            targets(f, at, |label| reach.push((at, labels[label.0 as usize] as usize)));
        }
    }
    edits.apply(f)
}

/// Whether a load from `address` cannot fault.
fn is_in_object(f: &Function, address: freecc_ir::Val) -> bool {
    match f.operand(address) {
        Operand::Symbol(_, offset) => offset == 0,
        Operand::Slot(slot, offset) => (offset as u32) < f.slots[slot.0 as usize].size,
        _ => false,
    }
}
