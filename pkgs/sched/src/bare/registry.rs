//! Every task, in a few short chains, so that a search holds the lock only briefly.

use crate::{Locked, Slot, locked, task::TaskRef};

const CHAINS: usize = 8;

static HEADS: [Slot<Option<TaskRef>>; CHAINS] = [const { Slot::new(None) }; CHAINS];
/// Changes whenever a visit that is under way must start again.
static VERSION: Slot<usize> = Slot::new(0);

/// Stacks are aligned to as much as a megabyte, so all bits of the address take part.
fn head(token: usize) -> &'static Slot<Option<TaskRef>> {
    &HEADS[(token as u32).wrapping_mul(0x9e37_79b9) as usize >> 29 & (CHAINS - 1)]
}

pub(super) fn add(lock: &Locked, task: TaskRef) {
    task.state.chain.set(lock, head(task.token()).replace(lock, Some(task)));
}

pub(super) fn remove(lock: &Locked, task: TaskRef) {
    let mut link = head(task.token());
    while let Some(other) = link.get(lock).filter(|&other| other != task) {
        // SAFETY: the lock keeps a registered task alive.
        link = unsafe { &other.0.as_ref().state.chain };
    }
    link.set(lock, task.state.chain.get(lock));
    restart_visits(lock);
}

pub(super) fn version(lock: &Locked) -> usize {
    VERSION.get(lock)
}

pub(super) fn restart_visits(lock: &Locked) {
    VERSION.update(lock, |version| version.wrapping_add(1));
}

/// The task that `token` stands for, unless it has ended.
pub(super) fn find(lock: &Locked, token: usize) -> Option<TaskRef> {
    let chain = core::iter::successors(head(token).get(lock), |task| task.state.chain.get(lock));
    chain.into_iter().find(|task| task.token() == token)
}

/// Calls `step` with each task, taking the lock afresh each time, and last with `None`. If tasks
/// come and go meanwhile, it may see some twice.
pub(super) fn visit(step: &mut dyn FnMut(&mut Locked, Option<TaskRef>)) {
    let (mut version, mut chain, mut next) = (None, 0, None);
    while locked(|lock| {
        if version.replace(VERSION.get(lock)) != Some(VERSION.get(lock)) {
            (chain, next) = (0, None);
        }
        // Finding the next chain that has a task takes a hold of its own.
        if next.is_none() && chain < CHAINS {
            while let (None, Some(head)) = (next, HEADS.get(chain)) {
                (chain, next) = (chain + 1, head.get(lock));
            }
            return true;
        }
        let task = next;
        next = task.and_then(|task| task.state.chain.get(lock));
        step(lock, task);
        task.is_some()
    }) {}
}
