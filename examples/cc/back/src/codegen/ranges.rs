//! Live ranges.
//!
//! Instruction `i` reads its operands at point `2i` and destroys registers at `2i + 1`; its result
//! is live from `2i + 2`. A call reads all its arguments, and all parameters arrive, at once.

use crate::{
    analysis::{Cfg, Liveness, Mention, mentions},
    edit::param_count,
};
use freecc_ir::{Function, Inst};
use std::ops::Range;

/// A stretch of points: the first, and one past the last.
pub(super) type Span = (u32, u32);

/// The sorted, disjoint spans over which each register is live.
pub(super) struct Ranges {
    spans: Vec<Span>,
    of: Vec<Range<u32>>,
}

impl Ranges {
    pub(super) fn new(f: &Function) -> Self {
        let (cfg, mentions, params) = (Cfg::new(f), mentions(f), param_count(f));
        let mut liveness = Liveness::new(&cfg);
        let mut ranges = Self { spans: Vec::new(), of: Vec::with_capacity(f.reg_types.len()) };
        let points =
            |block: usize| (2 * cfg.span(block).start as u32, 2 * cfg.span(block).end as u32);
        let (mut found, mut read_at) = (Vec::new(), Vec::from_iter(0..f.code.len() as u32));
        for at in (0..f.code.len())
            .rev()
            .filter(|&at| matches!(f.code[at], Inst::Arg { .. } | Inst::ArgMemory { .. }))
        {
            read_at[at] = read_at[at + 1];
        }
        for reg in 0..f.reg_types.len() {
            let list = mentions.get(reg);
            liveness.solve(&cfg, list);
            let passed_through =
                |block: &usize| !liveness.defines(*block) && liveness.is_live_out(*block);
            found.extend(
                liveness
                    .live_in
                    .iter()
                    .map(|&block| block as usize)
                    .filter(passed_through)
                    .map(points),
            );
            let mut start = 0;
            for (index, mention) in list.iter().copied().map(Mention).enumerate() {
                let (at, block) = (mention.at(), cfg.block_at(mention.at()));
                let in_block = |index: usize| {
                    list.get(index).is_some_and(|&other| cfg.block_at(Mention(other).at()) == block)
                };
                if !in_block(index.wrapping_sub(1)) {
                    start = points(block).0;
                }
                let mut end = 2 * read_at[at] + 1;
                if mention.is_def() {
                    start = if at < params { 0 } else { 2 * at as u32 + 2 };
                    end = start + 1;
                }
                if !in_block(index + 1) && liveness.is_live_out(block) {
                    end = end.max(points(block).1);
                }
                found.push((start, end));
            }
            let merged = ranges.push(&mut found);
            ranges.of.push(merged);
        }
        ranges
    }

    /// Moves `found` to the end of `spans`, sorted and joined up.
    fn push(&mut self, found: &mut Vec<Span>) -> Range<u32> {
        found.sort_unstable();
        found.dedup_by(|next, last| {
            let touches = next.0 <= last.1;
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        let start = self.spans.len() as u32;
        self.spans.append(found);
        start..self.spans.len() as u32
    }

    pub(super) fn get(&self, reg: usize) -> &[Span] {
        &self.spans[self.of[reg].start as usize..self.of[reg].end as usize]
    }

    /// Gives `into` the spans of `from`, unless they overlap.
    pub(super) fn merge(&mut self, into: usize, from: usize) -> bool {
        /// Keeps a chain of merges from taking quadratic time.
        const MOST_SPANS: usize = 32;
        let (a, b) = (self.get(into), self.get(from));
        if a.len() + b.len() > MOST_SPANS
            || a.iter().any(|a| b.iter().any(|b| a.0 < b.1 && b.0 < a.1))
        {
            return false;
        }
        self.of[into] = self.push(&mut [a, b].concat());
        self.of[from] = 0..0;
        true
    }
}

/// Which machine registers are taken at each point.
pub(super) struct Occupancy {
    pub(super) points: Vec<u32>,
    /// The union of each run of [`Self::RUN`] points.
    runs: Vec<u32>,
}

impl Occupancy {
    const RUN: usize = 32;

    pub(super) fn new(points: usize) -> Self {
        Self { points: vec![0; points], runs: vec![0; points.div_ceil(Self::RUN)] }
    }

    pub(super) fn take(&mut self, (start, end): Span, mask: u32) {
        let (start, end) = (start as usize, end as usize);
        self.points[start..end].iter_mut().for_each(|taken| *taken |= mask);
        self.runs[start / Self::RUN..end.div_ceil(Self::RUN)]
            .iter_mut()
            .for_each(|taken| *taken |= mask);
    }

    /// The registers that are taken anywhere in `spans`.
    pub(super) fn taken(&self, spans: &[Span]) -> u32 {
        let union = |masks: &[u32]| masks.iter().fold(0, |all, mask| all | mask);
        let within = |&(start, end): &Span| {
            let (start, end) = (start as usize, end as usize);
            let (first, last) = (start.div_ceil(Self::RUN), end / Self::RUN);
            if first >= last {
                return union(&self.points[start..end]);
            }
            union(&self.points[start..first * Self::RUN])
                | union(&self.runs[first..last])
                | union(&self.points[last * Self::RUN..end])
        };
        spans.iter().map(within).fold(0, |all, mask| all | mask)
    }
}
