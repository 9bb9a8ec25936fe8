//! Loops, as stretches of code. C's loops are laid out in one piece, so no more is needed.

use super::label_positions;
use crate::edit::targets;
use freecc_ir::Function;

/// From a label to the last jump back to it, both included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Loop {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// Every loop, in order of `start`. One that overlaps a later one is stretched to hold it.
pub(crate) fn find_loops(f: &Function) -> Vec<Loop> {
    let labels = label_positions(f);
    let mut loops = Vec::new();
    for end in (0..f.code.len()).rev() {
        targets(f, end, |label| {
            let start = labels[label.0 as usize] as usize;
            loops.extend((start < end).then_some(Loop { start, end }));
        });
    }
    loops.sort_by_key(|found| found.start);
    loops.dedup_by_key(|found| found.start);
    let mut later: Vec<Loop> = Vec::new();
    for outer in loops.iter_mut().rev() {
        while let Some(inner) = later.pop_if(|inner| inner.start <= outer.end) {
            outer.end = outer.end.max(inner.end);
        }
        later.push(*outer);
    }
    loops
}

/// How many loops hold each instruction, up to a depth past which it makes no difference.
pub(crate) fn loop_depths(f: &Function) -> Vec<u8> {
    const DEEPEST: usize = 6;
    let (mut loops, mut ends) = (find_loops(f).into_iter().peekable(), Vec::new());
    let depth = |at| {
        while ends.pop_if(|end| *end < at).is_some() {}
        ends.extend(loops.next_if(|next| next.start == at).map(|entered| entered.end));
        ends.len().min(DEEPEST) as u8
    };
    (0..f.code.len()).map(depth).collect()
}

/// For each loop, joins the `value` of every position in it after its label.
pub(super) fn fold_loops<T: Copy>(
    loops: &[Loop],
    none: T,
    join: impl Fn(T, T) -> T,
    value: impl Fn(usize) -> T,
) -> Vec<T> {
    let (mut joined, mut inner) = (vec![none; loops.len()], Vec::<usize>::new());
    for (index, outer) in loops.iter().enumerate().rev() {
        let (mut all, mut at) = (none, outer.start + 1);
        while let Some(child) = inner.pop_if(|child| loops[*child].start <= outer.end) {
            all = (at..=loops[child].start).map(&value).fold(join(all, joined[child]), &join);
            at = loops[child].end + 1;
        }
        joined[index] = (at..=outer.end).map(&value).fold(all, &join);
        inner.push(index);
    }
    joined
}
