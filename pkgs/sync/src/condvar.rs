//! Waiting for a change to what a mutex guards.

use core::{fmt, time::Duration};

use freestd_sched::{Deadline, Locked, Slot, WaitQueue, locked};

use crate::{LockResult, MutexGuard, PoisonError, deadline_after};

/// Lets a thread sleep until it is notified. As `std::sync::Condvar`.
///
/// An interrupt handler may notify, but not wait.
pub struct Condvar {
    notifications: Slot<usize>,
    waiters: WaitQueue,
}

/// Whether a wait on a [`Condvar`] ran out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    /// Whether the time ran out.
    #[must_use]
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

impl Condvar {
    /// A `Condvar` on which nobody waits.
    #[must_use]
    pub const fn new() -> Self {
        Self { notifications: Slot::new(0), waiters: WaitQueue::new() }
    }

    /// Opens the lock, waits to be notified, and takes the lock again.
    #[track_caller]
    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        let (notified, mutex) = (self.watch(), MutexGuard::unlock(guard));
        self.waiters.wait(notified);
        mutex.lock()
    }

    /// Waits for as long as `condition` holds.
    #[track_caller]
    pub fn wait_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut condition: F,
    ) -> LockResult<MutexGuard<'a, T>> {
        while condition(&mut guard) {
            guard = self.wait(guard)?;
        }
        Ok(guard)
    }

    /// As [`wait`](Self::wait), for at most `timeout`.
    #[track_caller]
    pub fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        timeout: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        self.wait_deadline(guard, deadline_after(timeout))
    }

    #[track_caller]
    fn wait_deadline<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        deadline: Deadline,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let (notified, mutex) = (self.watch(), MutexGuard::unlock(guard));
        let result = WaitTimeoutResult(self.waiters.wait_until(deadline, notified).is_none());
        map_guard(mutex.lock(), |guard| (guard, result))
    }

    /// As [`wait`](Self::wait), for at most `ms` milliseconds; `false` if they ran out.
    #[deprecated = "use `wait_timeout`"]
    #[track_caller]
    pub fn wait_timeout_ms<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        ms: u32,
    ) -> LockResult<(MutexGuard<'a, T>, bool)> {
        let waited = self.wait_timeout(guard, Duration::from_millis(ms.into()));
        map_guard(waited, |(guard, result)| (guard, !result.timed_out()))
    }

    /// As [`wait_while`](Self::wait_while), for at most `timeout` in all.
    #[track_caller]
    pub fn wait_timeout_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        timeout: Duration,
        mut condition: F,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let deadline = deadline_after(timeout);
        while condition(&mut guard) {
            if deadline.has_passed() {
                return Ok((guard, WaitTimeoutResult(true)));
            }
            (guard, _) = self.wait_deadline(guard, deadline)?;
        }
        Ok((guard, WaitTimeoutResult(false)))
    }

    /// Wakes one waiter.
    pub fn notify_one(&self) {
        locked(|lock| {
            self.notifications.update(lock, |count| count.wrapping_add(1));
            self.waiters.wake_one(lock);
        });
    }

    /// Wakes every waiter.
    pub fn notify_all(&self) {
        locked(|lock| self.notifications.update(lock, |count| count.wrapping_add(1)));
        self.waiters.wake_all();
    }

    /// A test for any notification after this moment.
    fn watch(&self) -> impl Fn(&mut Locked) -> Option<()> {
        let before = locked(|lock| self.notifications.get(lock));
        move |lock| (self.notifications.get(lock) != before).then_some(())
    }
}

fn map_guard<A, B>(result: LockResult<A>, change: impl Fn(A) -> B) -> LockResult<B> {
    result.map(&change).map_err(|error| PoisonError::new(change(error.into_inner())))
}

impl Default for Condvar {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Condvar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condvar").finish_non_exhaustive()
    }
}
