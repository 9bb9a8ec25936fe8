//! A circular list through the tasks themselves, so that no step allocates or takes long.

use crate::{Locked, Slot, task::TaskRef};

/// It points at its last task, which is followed by its first.
pub(crate) struct Ring(pub(crate) Slot<Option<TaskRef>>);

impl Ring {
    pub(crate) const fn new() -> Self {
        Self(Slot::new(None))
    }

    #[inline(always)]
    pub(crate) fn last(&self, lock: &Locked) -> Option<TaskRef> {
        self.0.get(lock)
    }

    #[inline(always)]
    pub(crate) fn first(&self, lock: &Locked) -> Option<TaskRef> {
        self.last(lock).map(|last| last.after(lock))
    }

    /// Starts the ring, which must be empty, with `task`.
    #[inline(always)]
    pub(crate) fn start(&self, lock: &Locked, task: TaskRef) {
        task.next.set(lock, Some(task));
        task.previous.set(lock, Some(task));
        self.0.set(lock, Some(task));
    }

    #[inline(always)]
    pub(crate) fn remove(&self, lock: &Locked, task: TaskRef) {
        let (before, after) = (task.before(lock), task.after(lock));
        if after == task {
            return self.0.set(lock, None);
        }
        before.next.set(lock, Some(after));
        after.previous.set(lock, Some(before));
        if self.last(lock) == Some(task) {
            self.0.set(lock, Some(before));
        }
    }
}

/// For a task that is in a ring.
impl TaskRef {
    #[inline(always)]
    pub(crate) fn after(self, lock: &Locked) -> Self {
        // SAFETY: a task in a ring has both neighbours.
        unsafe { self.next.get(lock).unwrap_unchecked() }
    }

    #[inline(always)]
    pub(crate) fn before(self, lock: &Locked) -> Self {
        // SAFETY: a task in a ring has both neighbours.
        unsafe { self.previous.get(lock).unwrap_unchecked() }
    }

    /// Puts `task` right after this one.
    #[inline(always)]
    pub(crate) fn link(self, lock: &Locked, task: Self) {
        let after = self.after(lock);
        task.next.set(lock, Some(after));
        task.previous.set(lock, Some(self));
        after.previous.set(lock, Some(task));
        self.next.set(lock, Some(task));
    }
}
