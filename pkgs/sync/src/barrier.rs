//! A meeting point for threads.

use core::fmt;

use crate::wait;

/// Holds threads back until a number of them have arrived. As `std::sync::Barrier`.
pub struct Barrier {
    threads: usize,
}

/// What a thread learns on passing a [`Barrier`].
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl Barrier {
    /// A barrier that opens each time `threads` have arrived.
    #[must_use]
    pub const fn new(threads: usize) -> Self {
        Self { threads }
    }

    /// Arrives, and waits for the others.
    ///
    /// # Panics
    /// If the barrier is for more threads than the one that the program has.
    #[track_caller]
    pub fn wait(&self) -> BarrierWaitResult {
        if self.threads > 1 {
            wait::for_another_thread("Barrier::wait");
        }
        BarrierWaitResult { is_leader: true }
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
