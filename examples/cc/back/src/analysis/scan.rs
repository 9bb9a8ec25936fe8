//! A walk through the code that knows what each register holds: the use of SSA form without its cost.
//!
//! If an instruction dominates the present one, every path between them stays after it in the code.
//! So a register can only have changed by a write that the walk has passed since, or by a later
//! write in a loop that the walk has entered since.

use super::{Cfg, Loop, cfg::Dominators, find_loops, loops::fold_loops};
use freecc_ir::{Function, Inst, Reg, Val};

const NEVER: u32 = u32::MAX;

pub(crate) struct Scan {
    cfg: Cfg,
    dominators: Dominators,
    pub(crate) loops: Vec<Loop>,
    /// The loops that hold the present instruction, outermost first.
    pub(crate) open: Vec<usize>,
    entered: usize,
    at: usize,
    /// For each register, one more than the position of the last write passed, or 0.
    after_def: Vec<u32>,
    /// For each register, the position of the next write.
    next_def: Vec<u32>,
    /// For each instruction, the position of the next write of the register that it writes.
    redefined_at: Vec<u32>,
}

impl Scan {
    pub(crate) fn new(f: &Function) -> Self {
        let cfg = Cfg::new(f);
        let mut next_def = vec![NEVER; f.reg_types.len()];
        let mut redefined_at = vec![NEVER; f.code.len()];
        for (at, inst) in f.code.iter().enumerate().rev() {
            inst.writes(|reg| {
                let next = std::mem::replace(&mut next_def[reg.index()], at as u32);
                redefined_at[at] = redefined_at[at].min(next);
            });
        }
        let (dominators, loops, after_def) =
            (Dominators::new(&cfg), find_loops(f), vec![0; next_def.len()]);
        Self {
            cfg,
            dominators,
            loops,
            open: Vec::new(),
            entered: 0,
            at: 0,
            after_def,
            next_def,
            redefined_at,
        }
    }

    /// Moves past the present instruction, which is `inst`.
    #[inline]
    pub(crate) fn pass(&mut self, inst: Inst) {
        inst.writes(|reg| {
            self.after_def[reg.index()] = self.at as u32 + 1;
            self.next_def[reg.index()] = self.redefined_at[self.at];
        });
        self.at += 1;
        while self.open.pop_if(|index| self.loops[*index].end < self.at).is_some() {}
        // A loop is entered once its label has been passed.
        if self.loops.get(self.entered).is_some_and(|next| next.start < self.at) {
            self.open.push(self.entered);
            self.entered += 1;
        }
    }

    /// Notes that the write of `reg`, just passed, has moved to before position `to`.
    pub(crate) fn moved(&mut self, reg: Reg, to: usize) {
        self.after_def[reg.index()] = to as u32;
    }

    pub(crate) fn innermost(&self) -> Option<Loop> {
        self.open.last().map(|&index| self.loops[index])
    }

    /// Whether every path to position `b` passes the block of position `a`.
    #[inline]
    pub(crate) fn dominates(&self, a: usize, b: usize) -> bool {
        self.dominators.dominates(self.cfg.block_at(a), self.cfg.block_at(b))
    }

    /// For each loop, whether it is entered only by falling into its label, so that code can go there.
    pub(crate) fn preheaders(&self, f: &Function) -> Vec<bool> {
        let earliest_pred =
            |block| self.cfg.preds(block).first().map_or(usize::MAX, |&pred| pred as usize);
        let earliest = fold_loops(&self.loops, usize::MAX, usize::min, |at| match f.code[at] {
            Inst::Label(_) => earliest_pred(self.cfg.block_at(at)),
            _ => usize::MAX,
        });
        let has_preheader = |(found, earliest): (&Loop, usize)| {
            let first = self.cfg.block_at(found.start);
            let entries = self.cfg.preds(first).partition_point(|&pred| (pred as usize) < first);
            let falls_in =
                found.start.checked_sub(1).is_none_or(|before| f.code[before].falls_through());
            falls_in && entries == 1 && earliest >= first
        };
        self.loops.iter().zip(earliest).map(has_preheader).collect()
    }

    /// The outermost loop entered since position `since`.
    #[inline]
    pub(crate) fn entered_since(&self, since: usize) -> Option<usize> {
        self.open.get(self.open.partition_point(|&index| self.loops[index].start < since)).copied()
    }

    /// Whether `val` is what it was before the instruction at `since`, which dominates this one.
    #[inline]
    pub(crate) fn unchanged(&self, val: Val, since: usize) -> bool {
        val.reg().is_none_or(|reg| {
            let next = self.next_def[reg.index()];
            self.after_def[reg.index()] as usize <= since
                && (next == NEVER
                    || self
                        .entered_since(since)
                        .is_none_or(|index| self.loops[index].end < next as usize))
        })
    }

    /// Whether the present instruction is the only write in the loop of the register it writes.
    pub(crate) fn is_sole_def(&self, reg: Reg, within: Loop) -> bool {
        self.after_def[reg.index()] as usize <= within.start
            && self.redefined_at[self.at] as usize > within.end
    }

    /// The position of the one write that gave `val` its value.
    #[inline]
    pub(crate) fn def_position(&self, val: Val) -> Option<usize> {
        let at = (self.after_def[val.reg()?.index()] as usize).checked_sub(1)?;
        (self.dominates(at, self.at) && self.unchanged(val, at + 1)).then_some(at)
    }

    /// Whether the operands of `inst`, at `at`, are still what it read.
    #[inline]
    pub(crate) fn operands_unchanged(&self, inst: Inst, at: usize) -> bool {
        let mut unchanged = true;
        inst.reads(|reg| unchanged &= self.unchanged(reg.into(), at));
        unchanged
    }

    /// The instruction that gave `val` its value, if its operands are still the same.
    #[inline]
    pub(crate) fn definition(&self, f: &Function, val: Val) -> Option<Inst> {
        let at = self.def_position(val)?;
        self.operands_unchanged(f.code[at], at).then(|| f.code[at])
    }
}
