//! Basic blocks and dominators.

use super::Groups;
use crate::edit::targets;
use freecc_ir::{Function, Inst};
use std::ops::Range;

/// Where each label is.
pub(crate) fn label_positions(f: &Function) -> Vec<u32> {
    let mut positions = vec![0; f.label_count as usize];
    for (at, inst) in f.code.iter().enumerate() {
        if let Inst::Label(label) = inst {
            positions[label.0 as usize] = at as u32;
        }
    }
    positions
}

/// The blocks of a function, numbered in the order of the code. Block 0 has no predecessors.
pub(crate) struct Cfg {
    starts: Vec<u32>,
    block_at: Vec<u32>,
    preds: Groups,
}

impl Cfg {
    pub(crate) fn new(f: &Function) -> Self {
        let (mut starts, mut block_at) = (vec![0], Vec::with_capacity(f.code.len()));
        let mut label_blocks = vec![0; f.label_count as usize];
        let mut ended = false;
        for (at, &inst) in f.code.iter().enumerate() {
            if let Inst::Label(label) = inst {
                label_blocks[label.0 as usize] = starts.len() as u32;
                ended = true;
            }
            if ended {
                starts.push(at as u32);
            }
            block_at.push(starts.len() as u32 - 1);
            ended = matches!(inst, Inst::Branch { .. }) || !inst.falls_through();
        }
        let count = starts.len();
        starts.push(f.code.len() as u32);
        let preds = Groups::new(count, |preds| {
            for block in 0..count {
                let last = (starts[block + 1] as usize).checked_sub(1);
                if block + 1 < count && last.is_none_or(|last| f.code[last].falls_through()) {
                    preds.add(block + 1, block);
                }
                if let Some(last) = last {
                    targets(f, last, |label| {
                        preds.add(label_blocks[label.0 as usize] as usize, block)
                    });
                }
            }
        });
        Self { starts, block_at, preds }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn block_at(&self, at: usize) -> usize {
        self.block_at[at] as usize
    }

    #[inline]
    pub(crate) fn span(&self, block: usize) -> Range<usize> {
        self.starts[block] as usize..self.starts[block + 1] as usize
    }

    /// In ascending order.
    #[inline]
    pub(crate) fn preds(&self, block: usize) -> &[u32] {
        self.preds.get(block)
    }
}

/// A dominator tree in which every block comes after its dominators in the code. Where `goto` makes
/// that untrue of the real tree, this one claims less.
pub(super) struct Dominators {
    /// Each block's subtree, as a range of preorder numbers.
    subtrees: Vec<Range<u32>>,
}

impl Dominators {
    pub(super) fn new(cfg: &Cfg) -> Self {
        let parents = Self::parents(cfg);
        let mut subtrees = vec![0..1; cfg.len()];
        for block in (1..cfg.len()).rev() {
            subtrees[parents[block] as usize].end += subtrees[block].end;
        }
        let mut next_child = vec![1; cfg.len()];
        for block in 1..cfg.len() {
            let (parent, size) = (parents[block] as usize, subtrees[block].end);
            let start = next_child[parent];
            (next_child[parent], next_child[block]) = (start + size, start + 1);
            subtrees[block] = start..start + size;
        }
        Self { subtrees }
    }

    /// Cooper, Harvey and Kennedy's iteration, with the code's order for reverse postorder.
    fn parents(cfg: &Cfg) -> Vec<u32> {
        let mut parents = vec![0; cfg.len()];
        for round in 0.. {
            let mut changed = round == 0;
            for block in 1..cfg.len() {
                let preds = cfg.preds(block);
                let forward = preds.partition_point(|&pred| (pred as usize) < block);
                let known =
                    &preds[..if round == 0 || forward == 0 { forward } else { preds.len() }];
                let meet = |mut a: u32, mut b: u32| {
                    while a != b {
                        (a, b) = (parents[a.max(b) as usize], a.min(b));
                    }
                    a
                };
                // From the last to the first, so that no part of the tree is climbed twice.
                let parent = known.iter().rev().copied().reduce(meet).unwrap_or(0);
                changed |= std::mem::replace(&mut parents[block], parent) != parent;
            }
            if !changed {
                break;
            }
        }
        parents
    }

    #[inline]
    pub(super) fn dominates(&self, a: usize, b: usize) -> bool {
        self.subtrees[a].contains(&self.subtrees[b].start)
    }
}
