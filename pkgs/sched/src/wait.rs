//! Waiting for a condition that the scheduler's lock guards.

use core::{panic::RefUnwindSafe, ptr::NonNull};

use crate::{Locked, backend, locked, ring::Ring, task::TaskRef};

/// A waiter passes at most this many less urgent ones, one by one, before it goes to second place.
const LONGEST_SEARCH: usize = 8;

/// Panics for a caller that must not wait.
#[cold]
#[track_caller]
pub(crate) fn refuse() -> ! {
    panic!(
        "an interrupt handler cannot wait for a lock, channel or thread, nor can a critical section"
    )
}

/// When a wait gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline(pub(crate) u64);

impl Deadline {
    /// A wait that never gives up.
    pub const NEVER: Self = Self(u64::MAX);

    /// `nanos` from now.
    #[must_use]
    pub fn after(nanos: u64) -> Self {
        Self(backend::now().saturating_add(nanos))
    }

    /// Whether the time has come.
    #[must_use]
    pub fn has_passed(self) -> bool {
        self != Self::NEVER && self.0 <= backend::now()
    }
}

/// Threads that wait for one thing: the most urgent first, and equals in the order they came.
pub struct WaitQueue(pub(crate) Ring);

impl RefUnwindSafe for WaitQueue {}

impl Default for WaitQueue {
    fn default() -> Self {
        Self::new()
    }
}

impl WaitQueue {
    /// A queue in which nobody waits.
    #[must_use]
    pub const fn new() -> Self {
        Self(Ring::new())
    }

    /// Waits until `check`, which runs under the lock, gives a value. Whoever changes what it reads
    /// must wake this queue.
    ///
    /// # Panics
    ///
    /// If it would wait in an interrupt handler or a critical section.
    #[inline]
    #[track_caller]
    pub fn wait<R>(&self, mut check: impl FnMut(&mut Locked) -> Option<R>) -> R {
        loop {
            if let Some(value) = self.check_or_block(&mut check) {
                return value;
            }
        }
    }

    /// As [`wait`](Self::wait), but gives `None` once `deadline` has passed.
    #[inline]
    #[track_caller]
    pub fn wait_until<R>(
        &self,
        deadline: Deadline,
        mut check: impl FnMut(&mut Locked) -> Option<R>,
    ) -> Option<R> {
        let mut value = None;
        self.wait_timed(deadline, &mut |lock| {
            value = check(lock);
            value.is_some()
        });
        value
    }

    #[track_caller]
    fn wait_timed(&self, deadline: Deadline, check: &mut dyn FnMut(&mut Locked) -> bool) {
        if locked(|lock| check(lock)) || deadline.has_passed() {
            return;
        }
        if !backend::may_block() {
            while !deadline.has_passed() && !locked(|lock| check(lock)) {}
            return;
        }
        backend::set_deadline(deadline);
        self.wait(|lock| (check(lock) || backend::current(lock).is_late.get(lock)).then_some(()));
        backend::set_deadline(Deadline::NEVER);
    }

    /// One turn of a wait. `None` means that the caller has blocked, and been woken.
    #[inline(always)]
    #[track_caller]
    pub fn check_or_block<R>(&self, check: impl FnOnce(&mut Locked) -> Option<R>) -> Option<R> {
        match locked(|lock| check(lock).ok_or_else(|| self.enlist(lock))) {
            Ok(value) => return Some(value),
            Err(task) => backend::suspend(task),
        }
        None
    }

    /// Moves the running thread here. `None` means that the caller is no thread.
    pub(crate) fn enlist(&self, lock: &mut Locked) -> Option<TaskRef> {
        let task = backend::caller(lock)?;
        backend::make_unready(lock, task);
        self.insert(lock, task);
        Some(task)
    }

    #[inline(always)]
    pub(crate) fn insert(&self, lock: &Locked, task: TaskRef) {
        task.queue.set(lock, Some(NonNull::from(self)));
        match self.0.last(lock) {
            None => self.0.start(lock, task),
            Some(last) => self.insert_among(lock, task, last),
        }
    }

    #[inline(never)]
    fn insert_among(&self, lock: &Locked, task: TaskRef, last: TaskRef) {
        let outranks = |other: TaskRef| {
            backend::has_priorities() && task.priority.get(lock) > other.priority.get(lock)
        };
        let first = last.after(lock);
        if !outranks(last) {
            self.0.0.set(lock, Some(task));
            last.link(lock, task);
        } else if outranks(first) {
            last.link(lock, task);
        } else {
            let behind = core::iter::successors(Some(last), |other| Some(other.before(lock)));
            let place = behind.take(LONGEST_SEARCH).find(|&other| !outranks(other));
            place.unwrap_or(first).link(lock, task);
        }
    }

    /// Whether nobody waits.
    #[inline(always)]
    pub fn is_empty(&self, lock: &Locked) -> bool {
        self.0.last(lock).is_none()
    }

    /// Wakes the first waiter, if there is one.
    #[inline(always)]
    pub fn wake_one(&self, lock: &mut Locked) {
        if let Some(task) = self.0.first(lock) {
            wake(lock, task);
        }
    }

    /// Wakes every thread that waits now. It takes the lock for each, so call it without.
    pub fn wake_all(&self) {
        backend::wake_all(self);
    }
}

/// Takes `task` out of the queue where it waits, if it waits.
#[inline(never)]
pub(crate) fn wake(lock: &mut Locked, task: TaskRef) {
    if let Some(queue) = task.queue.replace(lock, None) {
        // SAFETY: the task's own call borrows the queue for as long as it is in it.
        unsafe { queue.as_ref() }.0.remove(lock, task);
        backend::make_ready(lock, task);
    }
}

/// Blocks the calling thread for `nanos`.
#[track_caller]
pub fn sleep(nanos: u64) {
    WaitQueue::new().wait_until(Deadline::after(nanos), |_| None::<()>);
}

/// Ends the wait of `task`, whose deadline has passed.
#[inline(always)]
pub(crate) fn expire(lock: &mut Locked, task: TaskRef) {
    task.is_late.set(lock, true);
    wake(lock, task);
}
