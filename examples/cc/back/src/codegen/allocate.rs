//! The register allocator. It joins registers that are copies of each other, then hands out machine
//! registers in order of how densely each is used. What is left lives on the stack.

use super::ranges::{Occupancy, Ranges};
use crate::{
    analysis::{Counts, loop_depths},
    opt::webs::UnionFind,
};
use freecc_ir::{Function, Inst, Reg, Ty, Val};
use std::{cmp::Reverse, collections::BinaryHeap};

/// What the allocator needs to know of a target. Machine registers are numbered below 32.
pub(crate) trait Machine {
    /// The registers that can hold a `ty`, the cheapest first.
    fn registers(&self, ty: Ty) -> &[u8];
    /// The registers that the instruction destroys, as a mask.
    fn clobbers(&self, f: &Function, inst: Inst) -> u32;
    /// Tells `wish` where the instruction at `at` would like its operands and results.
    fn wishes(&self, f: &Function, at: usize, wish: &mut dyn FnMut(Val, u8));
    /// Whether the instruction is cheaper if its result replaces its first operand.
    fn overwrites_operand(&self, inst: Inst) -> bool;
}

/// Where a virtual register lives, for the whole function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    /// Nowhere: nothing reads it.
    Unused,
    Reg(u8),
    /// At this offset among the spills.
    Spill(u32),
    /// Nowhere: it is this constant, to be made again at each use.
    Const(Val),
}

pub(crate) struct Allocation {
    locations: Vec<Location>,
    occupancy: Occupancy,
    pub(crate) counts: Counts,
    /// The machine registers that were handed out, as a mask.
    pub(crate) used: u32,
    pub(crate) spill_bytes: u32,
}

impl Allocation {
    pub(crate) fn location(&self, reg: Reg) -> Location {
        self.locations[reg.index()]
    }

    /// Whether anything reads the register.
    pub(crate) fn is_read(&self, reg: Reg) -> bool {
        self.counts.uses(reg) > 0
    }

    /// The machine registers that hold a value just before or just after the instruction at `at`.
    pub(crate) fn busy(&self, at: usize) -> u32 {
        self.occupancy.points[2 * at] | self.occupancy.points[2 * at + 2]
    }
}

/// What is known of a group of joined registers.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// What it would cost to spill.
    weight: u32,
    /// The machine register that it would best be in.
    wish: Option<u8>,
    /// Registers with which it would best share one.
    partners: [Option<Reg>; 2],
}

struct Allocator<'a, M> {
    f: &'a Function,
    machine: &'a M,
    ranges: Ranges,
    groups: UnionFind,
    candidates: Vec<Candidate>,
    result: Allocation,
}

pub(crate) fn allocate(f: &Function, machine: &impl Machine) -> Allocation {
    let (ranges, regs) = (Ranges::new(f), f.reg_types.len());
    let (locations, occupancy) =
        (vec![Location::Unused; regs], Occupancy::new(2 * f.code.len() + 3));
    let result =
        Allocation { locations, occupancy, counts: Counts::new(f), used: 0, spill_bytes: 0 };
    let (groups, candidates) =
        (UnionFind((0..regs as u32).collect()), vec![Candidate::default(); regs]);
    let mut allocator = Allocator { f, machine, ranges, groups, candidates, result };
    let depths = loop_depths(f);
    allocator.join(&depths);
    allocator.weigh(&depths);
    let spilled = allocator.assign();
    allocator.spill(spilled);
    for reg in 0..regs {
        allocator.result.locations[reg] = allocator.result.locations[allocator.groups.find(reg)];
    }
    allocator.result
}

impl<M: Machine> Allocator<'_, M> {
    /// The result and operands that would best share a register.
    fn related(&self, inst: Inst) -> Option<(Reg, [Option<Reg>; 2])> {
        let (dst, sources) = match inst {
            Inst::Copy { dst, src } => (dst, [src.reg(), None]),
            _ if !self.machine.overwrites_operand(inst) => return None,
            Inst::Unary { dst, src, .. } => (dst, [src.reg(), None]),
            Inst::Binary { op, dst, a, b, .. } => {
                (dst, [a.reg(), b.reg().filter(|_| op.commutes())])
            }
            _ => return None,
        };
        Some((
            dst,
            sources.map(|src| {
                src.filter(|&src| self.f.ty(src).is_float() == self.f.ty(dst).is_float())
            }),
        ))
    }

    /// Joins copies, and chains of temporaries, that do not overlap: those in inner loops first.
    fn join(&mut self, depths: &[u8]) {
        let (f, counts) = (self.f, &self.result.counts);
        for &inst in &f.code {
            if let Inst::Copy { dst, src } = inst
                && src.reg().is_none()
                && counts.defs(dst) == 1
            {
                self.result.locations[dst.index()] = Location::Const(src);
            }
        }
        // After `longjmp`, a variable must not turn out to have been overwritten by its copy.
        let mut order = Vec::from_iter(
            (0..f.code.len() as u32)
                .filter(|&at| !f.calls_setjmp && self.related(f.code[at as usize]).is_some()),
        );
        order.sort_by_key(|&at| Reverse(depths[at as usize]));
        for inst in order.into_iter().map(|at| f.code[at as usize]) {
            let Some((dst, sources)) = self.related(inst) else { continue };
            for src in sources.into_iter().flatten() {
                let (into, from) = (self.groups.find(dst.index()), self.groups.find(src.index()));
                let brief =
                    |reg| matches!(self.ranges.get(reg), [(start, end)] if end - start <= 12);
                let wanted = matches!(inst, Inst::Copy { .. }) || brief(into) && brief(from);
                let plain = |reg: usize| self.result.locations[reg] == Location::Unused;
                if wanted
                    && plain(into)
                    && plain(from)
                    && f.ty(dst) == f.ty(src)
                    && self.ranges.merge(into, from)
                {
                    self.groups.0[from] = into as u32;
                }
            }
        }
    }

    fn weigh(&mut self, depths: &[u8]) {
        for (at, &inst) in self.f.code.iter().enumerate() {
            let clobbers = self.machine.clobbers(self.f, inst);
            if clobbers != 0 {
                self.result.occupancy.take((2 * at as u32 + 1, 2 * at as u32 + 2), clobbers);
            }
            let mut add = |reg: Reg| {
                let weight = &mut self.candidates[self.groups.find(reg.index())].weight;
                *weight = weight.saturating_add(1 << (3 * depths[at]));
            };
            inst.reads(&mut add);
            inst.writes(&mut add);
            self.machine.wishes(self.f, at, &mut |val, register| {
                if let Some(reg) = val.reg() {
                    self.candidates[self.groups.find(reg.index())].wish.get_or_insert(register);
                }
            });
            let Some((dst, sources)) = self.related(inst) else { continue };
            // An operand that lives on cannot share with the result.
            let dies = |reg: usize| {
                !self
                    .ranges
                    .get(reg)
                    .iter()
                    .take(8)
                    .any(|span| (span.0..span.1).contains(&(2 * at as u32 + 1)))
            };
            let groups = sources.map(|src| src.map(|src| self.groups.find(src.index())));
            let dst = self.groups.find(dst.index());
            if let Some(src) =
                groups.into_iter().flatten().find(|&src| dies(src)).filter(|&src| src != dst)
            {
                self.candidates[dst].partners[0] = Some(Reg::new(src));
                self.candidates[src].partners[1] = Some(Reg::new(dst));
            }
        }
    }

    /// Returns the groups that got no register.
    fn assign(&mut self) -> Vec<usize> {
        let density = |reg: usize| {
            let length: u32 = self.ranges.get(reg).iter().map(|(start, end)| end - start).sum();
            let discount = u32::from(matches!(self.result.locations[reg], Location::Const(_)));
            (self.candidates[reg].weight.saturating_mul(256) >> discount) / (length + 8)
        };
        let live = (1..self.candidates.len()).filter(|&reg| !self.ranges.get(reg).is_empty());
        let mut order = Vec::from_iter(live.map(|reg| (Reverse(density(reg)), reg as u32)));
        order.sort_unstable();
        let mut spilled = Vec::new();
        for reg in order.into_iter().map(|(_, reg)| reg as usize) {
            if self.candidates[reg].weight == 1
                && self.ranges.get(reg) == [(0, 1)]
                && self.result.counts.uses(Reg::new(reg)) == 0
            {
                continue;
            }
            match self.choose(reg) {
                Some(register) => {
                    self.ranges
                        .get(reg)
                        .iter()
                        .for_each(|&span| self.result.occupancy.take(span, 1 << register));
                    self.result.locations[reg] = Location::Reg(register);
                    self.result.used |= 1 << register;
                }
                None if self.result.locations[reg] == Location::Unused => spilled.push(reg),
                None => {}
            }
        }
        spilled
    }

    fn choose(&self, reg: usize) -> Option<u8> {
        let taken = |reg: usize| self.result.occupancy.taken(self.ranges.get(reg));
        let registers = self.machine.registers(self.f.reg_types[reg]);
        let free =
            registers.iter().fold(0_u32, |mask, register| mask | 1 << register) & !taken(reg);
        let Candidate { wish, partners, .. } = self.candidates[reg];
        let partners = || partners.into_iter().flatten().map(Reg::index);
        let placed = |partner: usize| match self.result.locations[partner] {
            Location::Reg(register) => Some(register),
            _ => None,
        };
        let among = |mask: u32| move |register: &u8| mask >> register & 1 == 1;
        if let Some(register) = partners().filter_map(placed).chain(wish).find(among(free)) {
            return Some(register);
        }
        // Leave the way open for a partner that is yet to be placed.
        let waiting = || {
            partners().filter(|&partner| {
                placed(partner).is_none() && self.ranges.get(partner).len() <= 16
            })
        };
        let shared = waiting().fold(free, |mask, partner| {
            Some(mask & !taken(partner)).filter(|&both| both != 0).unwrap_or(mask)
        });
        waiting()
            .filter_map(|partner| self.candidates[partner].wish)
            .chain(registers.iter().copied())
            .find(among(shared))
    }

    /// Gives each group a place on the stack, which one that has ended may have had before.
    fn spill(&mut self, mut spilled: Vec<usize>) {
        spilled.sort_unstable_by_key(|&reg| self.ranges.get(reg)[0]);
        let mut held_by_size: [BinaryHeap<Reverse<(u32, u32)>>; 3] = Default::default();
        for reg in spilled {
            let (spans, size) = (self.ranges.get(reg), self.f.reg_types[reg].size());
            let held = &mut held_by_size[size.ilog2() as usize - 2];
            // One point later than it need be, so that a result never lands on an operand.
            let ended = held.peek().is_some_and(|oldest| oldest.0.0 + 1 < spans[0].0)
                && !self.f.calls_setjmp;
            let offset = match ended.then(|| held.pop()).flatten() {
                Some(Reverse((_, offset))) => offset,
                None => {
                    self.result.spill_bytes = self.result.spill_bytes.next_multiple_of(size) + size;
                    self.result.spill_bytes - size
                }
            };
            held.push(Reverse((spans[spans.len() - 1].1, offset)));
            self.result.locations[reg] = Location::Spill(offset);
        }
    }
}
