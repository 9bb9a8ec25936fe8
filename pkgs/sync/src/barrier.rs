//! A meeting point for threads.

use core::fmt;

use freestd_sched::{Slot, WaitQueue, locked};

/// Holds threads back until a number of them have arrived. As `std::sync::Barrier`.
pub struct Barrier {
    threads: usize,
    arrived: Slot<usize>,
    openings: Slot<usize>,
    waiters: WaitQueue,
}

/// What a thread learns on passing a [`Barrier`].
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl Barrier {
    /// A barrier that opens each time `threads` have arrived.
    #[must_use]
    pub const fn new(threads: usize) -> Self {
        Self { threads, arrived: Slot::new(0), openings: Slot::new(0), waiters: WaitQueue::new() }
    }

    /// Arrives, and waits for the others.
    #[track_caller]
    pub fn wait(&self) -> BarrierWaitResult {
        let (before, is_leader) = locked(|lock| {
            let before = self.openings.get(lock);
            let is_last = self.arrived.update(lock, |count| count + 1) >= self.threads;
            if is_last {
                self.arrived.set(lock, 0);
                self.openings.set(lock, before.wrapping_add(1));
            }
            (before, is_last)
        });
        if is_leader {
            self.waiters.wake_all();
        } else {
            self.waiters.wait(|lock| (self.openings.get(lock) != before).then_some(()));
        }
        BarrierWaitResult { is_leader }
    }
}

impl BarrierWaitResult {
    /// True for exactly one of the threads that passed together.
    #[must_use]
    pub fn is_leader(&self) -> bool {
        self.is_leader
    }
}

impl fmt::Debug for Barrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Barrier").finish_non_exhaustive()
    }
}

impl fmt::Debug for BarrierWaitResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BarrierWaitResult").field("is_leader", &self.is_leader).finish()
    }
}
