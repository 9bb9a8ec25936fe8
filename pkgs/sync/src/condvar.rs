//! Waiting for a change to what a mutex guards.

use core::{cell::Cell, fmt, panic::RefUnwindSafe, time::Duration};

use freestd_hooks::Guarded;
use freestd_time::Instant;

use crate::{LockResult, MutexGuard, wait};

/// Lets a thread sleep until it is notified. As `std::sync::Condvar`.
///
/// An interrupt handler may notify, but not wait.
pub struct Condvar {
    notifications: Guarded<Cell<u32>>,
}

impl RefUnwindSafe for Condvar {}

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
        Self { notifications: Guarded::new(Cell::new(0)) }
    }

    /// Opens the lock, waits to be notified, and takes the lock again.
    #[track_caller]
    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        let (notified, mutex) = (self.watch(), MutexGuard::unlock(guard));
        wait::until("Condvar::wait", notified);
        Ok(mutex.acquire())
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
        let (notified, mutex) = (self.watch(), MutexGuard::unlock(guard));
        let timed_out = wait::at_most(timeout, notified).is_none();
        Ok((mutex.acquire(), WaitTimeoutResult(timed_out)))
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
        let (guard, result) = waited.unwrap_or_else(crate::PoisonError::into_inner);
        Ok((guard, !result.timed_out()))
    }

    /// As [`wait_while`](Self::wait_while), for at most `timeout` in all.
    #[track_caller]
    pub fn wait_timeout_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        timeout: Duration,
        mut condition: F,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let start = Instant::now();
        while condition(&mut guard) {
            let left = timeout.saturating_sub(start.elapsed());
            if left.is_zero() {
                return Ok((guard, WaitTimeoutResult(true)));
            }
            (guard, _) = self.wait_timeout(guard, left)?;
        }
        Ok((guard, WaitTimeoutResult(false)))
    }

    /// Wakes one waiter.
    pub fn notify_one(&self) {
        self.notify_all();
    }

    /// Wakes every waiter.
    pub fn notify_all(&self) {
        self.notifications.with(|count| count.update(|count| count.wrapping_add(1)));
    }

    /// A test for any notification after this moment.
    fn watch(&self) -> impl Fn() -> Option<()> {
        let before = self.notifications.with(Cell::get);
        move || (self.notifications.with(Cell::get) != before).then_some(())
    }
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
