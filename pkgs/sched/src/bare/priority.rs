//! Changing priorities, and lending them to the holders of mutexes.

use core::ptr::NonNull;

use super::{
    current, life,
    ready::{self, core_of},
    registry,
};
use crate::{Locked, Priority, RawMutex, Slot, locked, task::TaskRef};

/// A loan passes along at most this many holders that wait for each other.
const LONGEST_CHAIN: usize = 4;

/// Set by the first use of a priority, so that other programs link none of this.
static IS_USED: Slot<bool> = Slot::new(false);

#[inline(always)]
pub(crate) fn has_priorities() -> bool {
    // SAFETY: it is one byte, which only ever changes before two priorities differ.
    unsafe { IS_USED.get_unlocked() }
}

pub(super) fn start_using(lock: &Locked) {
    IS_USED.set(lock, true);
}

/// The calling thread's priority, apart from any that it has been lent.
pub fn own_priority() -> Priority {
    let level = locked(|lock| current(lock).state.own_priority.get(lock));
    Priority::new(level).unwrap_or_default()
}

/// Sets the calling thread's priority.
pub fn set_priority(priority: Priority) {
    let has_scheduler = life::start().is_some();
    locked(|lock| {
        start_using(lock);
        current(lock).state.own_priority.set(lock, priority.level());
    });
    if has_scheduler {
        settle();
    }
}

fn change(lock: &mut Locked, task: TaskRef, level: u8) {
    if let Some(queue) = task.queue.get(lock) {
        // SAFETY: the task's own call borrows the queue for as long as it is in it.
        let queue = unsafe { queue.as_ref() };
        queue.0.remove(lock, task);
        task.priority.set(lock, level);
        queue.insert(lock, task);
    } else {
        ready::make_unready(lock, task);
        task.priority.set(lock, level);
        ready::enter(lock, task);
        ready::reschedule(lock, core_of(lock, task));
    }
}

fn owner_wanted_by(lock: &Locked, task: TaskRef) -> Option<usize> {
    // SAFETY: the task's own call borrows the mutex for as long as it wants it.
    task.state.wants.get(lock).map(|mutex| unsafe { mutex.as_ref() }.owner.get(lock))
}

/// Notes that `task` wants `mutex`, and raises to its priority the first thread that stands in its
/// way with a lower one. Returns whether there was one.
#[inline]
pub(crate) fn lend_priority(lock: &mut Locked, task: TaskRef, mutex: &RawMutex) -> bool {
    if !super::is_running() {
        return false;
    }
    task.state.wants.set(lock, Some(NonNull::from(mutex)));
    if !has_priorities() {
        return false;
    }
    registry::restart_visits(lock);
    let level = task.priority.get(lock);
    let next = |waiter| registry::find(lock, owner_wanted_by(lock, waiter)?);
    let holders = core::iter::successors(next(task), |&holder| next(holder));
    let lower = holders.take(LONGEST_CHAIN).find(|holder| holder.priority.get(lock) < level);
    lower.map(|holder| change(lock, holder, level)).is_some()
}

#[inline(always)]
pub(crate) fn stop_wanting(lock: &Locked, task: TaskRef) {
    task.state.wants.set(lock, None);
}

/// Gives back what the waiters for a mutex that is now open have lent the caller.
#[inline]
pub(crate) fn return_priority() {
    let has_loan = |lock: &mut Locked| {
        let task = current(lock);
        task.priority.get(lock) != task.state.own_priority.get(lock)
    };
    if has_priorities() && super::is_running() && locked(has_loan) {
        settle();
    }
}

/// Gives the running thread its own priority, or that of its most urgent waiter.
fn settle() {
    let mut lent = 0;
    registry::visit(&mut |lock, other| {
        let task = current(lock);
        match other {
            Some(other) if other != task && owner_wanted_by(lock, other) == Some(task.token()) => {
                lent = other.priority.get(lock).max(lent);
            }
            Some(_) => {}
            None => change(lock, task, task.state.own_priority.get(lock).max(lent)),
        }
    });
}
