//! Which item keeps which in the image.

use std::collections::VecDeque;

pub(super) struct Item {
    pub(super) name: String,
    pub(super) is_symbol: bool,
    pub(super) flash: u64,
    pub(super) ram: u64,
}

pub(super) struct Graph {
    pub(super) items: Vec<Item>,
    /// For each item, those that it refers to.
    pub(super) references: Vec<Vec<usize>>,
    pub(super) entry_points: Vec<usize>,
}

/// Why an item is in the image.
#[derive(Clone, Copy, Default)]
pub(super) struct Reason {
    /// The item before it on a shortest chain of references from a root.
    pub(super) linked_by: Option<usize>,
    /// The flash that would go with it: its own, and that of all that is reached only through it.
    pub(super) retains: u64,
}

impl Graph {
    pub(super) fn reasons(&self) -> Vec<Reason> {
        let (roots, linked_by) = self.chains();
        let order = self.postorder(&roots);
        let dominators = self.dominators(&roots, &order);
        let mut retains: Vec<u64> = self.items.iter().map(|it| it.flash).chain([0]).collect();
        for item in order {
            retains[dominators[item]] += retains[item];
        }
        let reasons = linked_by.into_iter().zip(retains);
        reasons.map(|(linked_by, retains)| Reason { linked_by, retains }).collect()
    }

    /// The roots are the entry points, then what only the linker's script can have kept.
    fn chains(&self) -> (Vec<usize>, Vec<Option<usize>>) {
        let count = self.items.len();
        let mut is_referred_to = vec![false; count];
        self.references.iter().flatten().for_each(|&to| is_referred_to[to] = true);
        let kept = (0..count).filter(|&item| !is_referred_to[item]);

        let (mut roots, mut linked_by, mut seen) =
            (Vec::new(), vec![None; count], vec![false; count]);
        for (rank, root) in
            self.entry_points.iter().copied().chain(kept).chain(0..count).enumerate()
        {
            let is_new = !std::mem::replace(&mut seen[root], true);
            if is_new || rank < self.entry_points.len() {
                roots.push(root);
            }
            let mut queue = VecDeque::from_iter(is_new.then_some(root));
            while let Some(from) = queue.pop_front() {
                for &to in &self.references[from] {
                    if !std::mem::replace(&mut seen[to], true) {
                        linked_by[to] = Some(from);
                        queue.push_back(to);
                    }
                }
            }
        }
        (roots, linked_by)
    }

    fn postorder(&self, roots: &[usize]) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.items.len()]);
        let mut path = vec![(None, roots.iter())];
        while let Some((item, rest)) = path.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
                Some(&next) => path.push((Some(next), self.references[next].iter())),
                None => {
                    order.extend(*item);
                    path.pop();
                }
            }
        }
        order
    }

    /// Each item's immediate dominator, by Cooper, Harvey and Kennedy's iteration. One past the last
    /// item stands for the linker, which refers to every root.
    fn dominators(&self, roots: &[usize], order: &[usize]) -> Vec<usize> {
        const UNKNOWN: usize = usize::MAX;
        let linker = self.items.len();
        let mut rank = vec![linker; linker + 1];
        order.iter().enumerate().for_each(|(place, &item)| rank[item] = place);
        let mut dominators = vec![UNKNOWN; linker + 1];
        roots.iter().chain([&linker]).for_each(|&root| dominators[root] = linker);
        loop {
            let mut changed = false;
            for &from in order.iter().rev() {
                for &to in &self.references[from] {
                    let mut common = from;
                    let mut other = if dominators[to] == UNKNOWN { from } else { dominators[to] };
                    while common != other {
                        let lower =
                            if rank[common] < rank[other] { &mut common } else { &mut other };
                        *lower = dominators[*lower];
                    }
                    changed |= std::mem::replace(&mut dominators[to], common) != common;
                }
            }
            if !changed {
                return dominators;
            }
        }
    }
}

#[test]
fn an_item_retains_what_cannot_be_reached_without_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let count = rng.usize(1..14);
        let item =
            |at: usize| Item { name: String::new(), is_symbol: true, flash: 1_u64 << at, ram: 0 };
        let mut some = |_| (0..rng.usize(..4)).map(|_| rng.usize(..count)).collect();
        let references = (0..count).map(&mut some).collect();
        let graph =
            Graph { items: (0..count).map(item).collect(), references, entry_points: some(0) };
        for (item, reason) in graph.reasons().iter().enumerate() {
            let (mut reached, mut pending) = (0_u64, graph.chains().0);
            while let Some(next) = pending.pop() {
                if next != item && reached >> next & 1 == 0 {
                    reached |= 1 << next;
                    pending.extend(&graph.references[next]);
                }
            }
            assert_eq!(reason.retains, (1 << count) - 1 - reached);
            assert!(reason.linked_by.is_none_or(|from| graph.references[from].contains(&item)));
        }
    }
}
