//! Strength reduction: an address worked out from a loop's counter becomes a pointer that steps.

use crate::{
    analysis::{Counts, Loop, Scan},
    edit::{Edits, binary},
};
use freecc_ir::{BinOp, Function, Inst, Reg, Target, Val};
use std::collections::BTreeMap;

/// The most operations between a counter and an address.
const LONGEST_CHAIN: usize = 5;

/// A register that a loop changes only by adding `step`, at position `at`.
#[derive(Clone, Copy)]
struct Counter {
    reg: Reg,
    at: usize,
    step: Val,
}

/// Counters, by register and the start of their loop.
type Counters = BTreeMap<(Reg, usize), Counter>;

/// One operation on the way from a counter to an address.
struct Link {
    op: BinOp,
    invariant: Val,
    result: Reg,
}

/// Returns whether anything changed.
pub(super) fn run(f: &mut Function) -> bool {
    let counters = find_counters(f);
    if counters.is_empty() {
        return false;
    }
    let (mut scan, counts, mut edits) = (Scan::new(f), Counts::new(f), Edits::default());
    let most_pointers = if f.target == Target::Thumb { 2 } else { 5 };
    let mut pointers: BTreeMap<(usize, Val), Reg> = BTreeMap::new();
    let mut replacements = Vec::new();
    for at in 0..f.code.len() {
        if let Inst::Load { base, index, .. } | Inst::Store { base, index, .. } = f.code[at]
            && let Some(within) = scan.innermost().filter(|within| scan.dominates(at, within.end))
            && let Some((counter, chain)) = trace(f, &scan, &counters, within, base)
            && saving(f, &counts, &chain, index) > 1
        {
            let key = (within.start, base);
            let taken = pointers
                .range((within.start, Val::from(Reg::new(1)))..)
                .take_while(|(key, _)| key.0 == within.start)
                .count();
            if taken < most_pointers
                && !pointers.contains_key(&key)
                && counts.defs(chain[0].result) == 1
            {
                pointers.insert(key, add_pointer(f, &mut edits, within, counter, &chain));
            }
            replacements.extend(pointers.get(&key).map(|&pointer| (at, pointer)));
        }
        scan.pass(f.code[at]);
    }
    for (at, pointer) in replacements {
        if let Inst::Load { base, .. } | Inst::Store { base, .. } = &mut f.code[at] {
            *base = pointer.into();
        }
    }
    edits.apply(f)
}

fn find_counters(f: &Function) -> Counters {
    let (mut scan, mut counters) = (Scan::new(f), Counters::new());
    let has_preheader = scan.preheaders(f);
    for (at, &inst) in f.code.iter().enumerate() {
        if let Inst::Binary { op: BinOp::Add, ty, dst: reg, a, b: step, .. } = inst
            && (ty, a) == (f.target.pointer(), reg.into())
            && let Some(within) =
                scan.open.last().filter(|&&index| has_preheader[index]).and(scan.innermost())
            && scan.is_sole_def(reg, within)
            && scan.unchanged(step, within.start)
        {
            counters.insert((reg, within.start), Counter { reg, at, step });
        }
        scan.pass(inst);
    }
    counters
}

/// Follows `val` back to a counter. The chain starts at the address.
fn trace(
    f: &Function,
    scan: &Scan,
    counters: &Counters,
    within: Loop,
    mut val: Val,
) -> Option<(Counter, Vec<Link>)> {
    let mut chain = Vec::new();
    while chain.len() <= LONGEST_CHAIN {
        if let Some(&counter) = counters.get(&(val.reg()?, within.start)) {
            return Some((counter, chain));
        }
        let Inst::Binary { op, ty, dst: result, a, b, .. } = scan.definition(f, val)? else {
            return None;
        };
        let (varying, invariant) =
            if op.commutes() && scan.unchanged(a, within.start) { (b, a) } else { (a, b) };
        let linear = matches!(op, BinOp::Add | BinOp::Sub | BinOp::Mul | BinOp::Shl)
            && ty == f.target.pointer();
        if !linear || !scan.unchanged(invariant, within.start) {
            return None;
        }
        chain.push(Link { op, invariant, result });
        val = varying;
    }
    None
}

/// How many instructions the chain costs that nothing else needs and no addressing mode hides.
fn saving(f: &Function, counts: &Counts, chain: &[Link], index: Val) -> usize {
    let own = chain
        .iter()
        .enumerate()
        .take_while(|(depth, link)| *depth == 0 || counts.uses(link.result) == 1)
        .count();
    let hidden = match chain {
        [Link { op: BinOp::Add, .. }, Link { op: BinOp::Shl, invariant, .. }, ..]
            if f.target != Target::Thumb && matches!(f.as_int(*invariant), Some(1..=3)) =>
        {
            if index == Val::ZERO { 2 } else { 1 }
        }
        _ => usize::from(index == Val::ZERO),
    };
    // A sum is as quick as a step, but the pointer frees the registers of its operands.
    own.saturating_sub(hidden) + usize::from(own > 2)
}

fn add_pointer(
    f: &mut Function,
    edits: &mut Edits,
    within: Loop,
    counter: Counter,
    chain: &[Link],
) -> Reg {
    let ty = f.target.pointer();
    let (pointer, mut start, mut step) = (f.new_reg(ty), counter.reg.into(), counter.step);
    let mut before = edits.at(f, within.start);
    for link in chain.iter().rev() {
        start = before.binary(link.op, ty, start, link.invariant);
        if matches!(link.op, BinOp::Mul | BinOp::Shl) {
            step = before.binary(link.op, ty, step, link.invariant);
        }
    }
    before.push(Inst::Copy { dst: pointer, src: start });
    edits.insert(counter.at, binary(BinOp::Add, ty, pointer, pointer.into(), step));
    pointer
}
