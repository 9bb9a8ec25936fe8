//! Finishes a function's instructions, so that no slot keeps a value alive past its last use.
//!
//! A last use moves the value out of its slot. A slot that dies any other way is cleared before
//! the next instruction that may run for long. Every jump goes forwards, so each analysis is one pass.

use super::assemble::{Item, short};
use freehs_runtime::bytecode::{family, op};
use std::collections::{BTreeMap, BTreeSet};

/// What an instruction means for the analyses. Slots count from the bottom of the frame.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Plain,
    /// Pushes what can keep little alive.
    Small,
    /// May run for long.
    Call,
    /// Pushes a slot. `waits` says that it may hold a thunk, which this evaluates.
    Use {
        slot: usize,
        evaluate: bool,
        waits: bool,
    },
    /// Reads a slot where it is.
    Touch {
        slot: usize,
        waits: bool,
    },
    Store(usize),
    /// Reads only as many slots as it pushes.
    Slide,
    Label(usize),
    Jump(usize),
    /// Goes on, or to the labels in its items.
    Branch,
    /// Likewise, but going to a label it leaves the stack as it was.
    Match,
    /// Starts the function again.
    Loop,
    /// Leaves the function.
    End,
}

pub(super) struct Instruction {
    pub(super) kind: Kind,
    /// The slots that there are before it.
    pub(super) depth: usize,
    pub(super) pops: usize,
    pub(super) pushes: usize,
    pub(super) items: Vec<Item>,
}

type Slots = BTreeSet<usize>;

impl Instruction {
    fn targets(&self) -> impl Iterator<Item = usize> {
        let jump = if let Kind::Jump(label) = self.kind { Some(label) } else { None };
        jump.into_iter().chain(self.items.iter().filter_map(|item| match item {
            Item::Offset(label) | Item::Entry(label) => Some(*label),
            _ => None,
        }))
    }

    fn goes_on(&self) -> bool {
        !matches!(self.kind, Kind::Jump(_) | Kind::Loop | Kind::End)
    }

    fn base(&self) -> usize {
        self.depth - self.pops
    }
}

pub(super) fn finish(code: Vec<Instruction>, arity: usize) -> Vec<Item> {
    let code = straighten(code);
    let deaths = deaths(&code, arity);
    let mut items = Vec::new();
    // The slots that are dead but may still point at something.
    let mut stale = deaths.unused;
    let mut arriving: BTreeMap<usize, Slots> = BTreeMap::new();
    for (index, (instruction, dying)) in code.iter().zip(deaths.after).enumerate() {
        let from_top = |slot: usize| instruction.depth - 1 - slot;
        match instruction.kind {
            Kind::Call | Kind::Use { waits: true, .. } | Kind::Touch { waits: true, .. } => {
                items.extend(
                    std::mem::take(&mut stale)
                        .into_iter()
                        .flat_map(|slot| short(family::CLEAR, from_top(slot))),
                );
            }
            Kind::Label(label) => stale.extend(arriving.remove(&label).unwrap_or_default()),
            Kind::Store(slot) => _ = stale.remove(&slot),
            _ => {}
        }
        stale.split_off(&instruction.base());
        for label in instruction.targets() {
            arriving
                .entry(label)
                .or_default()
                .extend(stale.iter().chain(&deaths.on_jump[&(index, label)]));
        }
        match instruction.kind {
            Kind::Use { slot, evaluate, .. } => {
                let families =
                    [[family::PUSH, family::MOVE], [family::EVAL_PUSH, family::EVAL_MOVE]];
                items.extend(short(
                    families[usize::from(evaluate)][usize::from(dying.contains(&slot))],
                    from_top(slot),
                ));
                stale.extend(dying.into_iter().filter(|&other| other != slot));
            }
            Kind::Jump(label) => items.extend([Item::Byte(op::JUMP), Item::Offset(label)]),
            Kind::Small => items.extend(&instruction.items),
            _ => {
                items.extend(&instruction.items);
                stale.extend(dying);
            }
        }
        if !instruction.goes_on() {
            stale.clear();
        }
    }
    items
}

/// Where slots stop being needed.
#[derive(Default)]
struct Deaths {
    /// The parameters that nothing reads.
    unused: Slots,
    /// For each instruction, those that it or its branch needed or pushed, and the next does not.
    after: Vec<Slots>,
    /// Those that an instruction needs and a label that it goes to does not.
    on_jump: BTreeMap<(usize, usize), Slots>,
}

fn deaths(code: &[Instruction], arity: usize) -> Deaths {
    let mut deaths = Deaths { after: vec![Slots::new(); code.len()], ..Deaths::default() };
    let mut at_label: BTreeMap<usize, Slots> = BTreeMap::new();
    let mut live = Slots::new();
    for (index, instruction) in code.iter().enumerate().rev() {
        let (base, dying) = (instruction.base(), &mut deaths.after[index]);
        if !instruction.goes_on() {
            live.clear();
        }
        dying.extend((base..base + instruction.pushes).filter(|slot| !live.contains(slot)));
        live.split_off(&base);
        let mut reads = instruction.pops;
        match instruction.kind {
            Kind::Use { slot, .. } | Kind::Touch { slot, .. } => {
                dying.extend(live.insert(slot).then_some(slot))
            }
            Kind::Store(slot) => _ = live.remove(&slot),
            Kind::Slide => reads = instruction.pushes,
            Kind::Label(label) => _ = at_label.insert(label, live.clone()),
            Kind::Loop => live.extend(0..arity),
            _ => {}
        }
        for label in instruction.targets() {
            dying.extend(at_label[&label].range(..base).filter(|&&slot| live.insert(slot)));
        }
        live.extend(instruction.depth - reads..instruction.depth);
        let left = if let Kind::Match = instruction.kind { instruction.depth } else { base };
        for label in instruction.targets() {
            let unneeded = live.range(..left).filter(|slot| !at_label[&label].contains(slot));
            deaths.on_jump.insert((index, label), unneeded.copied().collect());
        }
    }
    deaths.unused = (0..arity).filter(|slot| !live.contains(slot)).collect();
    deaths
}

/// Sends jumps to jumps straight to their ends, and drops code that nothing reaches.
fn straighten(mut code: Vec<Instruction>) -> Vec<Instruction> {
    let mut forwarded = BTreeMap::new();
    let mut onward = None;
    for instruction in code.iter_mut().rev() {
        let end = |label: usize| forwarded.get(&label).copied().unwrap_or(label);
        for item in &mut instruction.items {
            if let Item::Offset(label) | Item::Entry(label) = item {
                *label = end(*label);
            }
        }
        match &mut instruction.kind {
            Kind::Jump(label) => {
                *label = end(*label);
                onward = Some(*label);
            }
            Kind::Label(label) => forwarded.extend(onward.map(|end| (*label, end))),
            _ => onward = None,
        }
    }
    let (mut kept, mut wanted) = (Vec::<Instruction>::new(), BTreeSet::new());
    for instruction in code {
        if let Kind::Label(label) = instruction.kind {
            kept.pop_if(|last| matches!(last.kind, Kind::Jump(target) if target == label));
            if !wanted.contains(&label) {
                continue;
            }
        } else if kept.last().is_some_and(|last| !last.goes_on()) {
            continue;
        }
        wanted.extend(instruction.targets());
        kept.push(instruction);
    }
    kept
}
