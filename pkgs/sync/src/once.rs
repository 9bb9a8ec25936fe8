//! Running something exactly once.

use core::{
    fmt,
    marker::PhantomData,
    sync::atomic::{
        AtomicU8,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use freestd_sched::{WaitQueue, undoing};

const NEW: u8 = 0;
const POISONED: u8 = 1;
const RUNNING: u8 = 2;
const COMPLETE: u8 = 3;

/// Waiting is rare, so all share one queue and a `Once` stays one byte.
static WAITERS: WaitQueue = WaitQueue::new();

/// Runs one initialiser, however many callers offer one. As `std::sync::Once`.
///
/// # Panics
/// Every method that would have to wait panics in an interrupt handler.
pub struct Once {
    state: AtomicU8,
}

/// What [`Once::call_once_force`] tells its initialiser.
pub struct OnceState {
    poisoned: bool,
    not_sync: PhantomData<core::cell::Cell<()>>,
}

/// A new [`Once`].
#[deprecated(note = "use `Once::new()`")]
#[expect(clippy::declare_interior_mutable_const, reason = "it initialises statics")]
pub const ONCE_INIT: Once = Once::new();

impl Once {
    /// A `Once` that has run nothing.
    #[expect(clippy::new_without_default, reason = "std's has no `Default`")]
    #[must_use]
    pub const fn new() -> Self {
        Self { state: AtomicU8::new(NEW) }
    }

    pub(crate) const fn completed() -> Self {
        Self { state: AtomicU8::new(COMPLETE) }
    }

    /// Runs `f` if no initialiser has run, and returns when one has finished.
    ///
    /// # Panics
    /// If an earlier initialiser panicked.
    #[inline]
    #[track_caller]
    pub fn call_once<F: FnOnce()>(&self, f: F) {
        self.run(false, |_| f());
    }

    /// As [`call_once`](Self::call_once), but tries again after an initialiser that panicked.
    #[inline]
    #[track_caller]
    pub fn call_once_force<F: FnOnce(&OnceState)>(&self, f: F) {
        self.run(true, f);
    }

    /// Whether an initialiser has finished. If so, all that it wrote is visible.
    #[inline]
    pub fn is_completed(&self) -> bool {
        self.state.load(Acquire) == COMPLETE
    }

    /// Returns when an initialiser has finished.
    ///
    /// # Panics
    /// If one panics, or has.
    #[track_caller]
    pub fn wait(&self) {
        refuse_poison(self.wait_for(|state| state == COMPLETE || state == POISONED));
    }

    /// As [`wait`](Self::wait), but waits on after an initialiser that panicked.
    #[track_caller]
    pub fn wait_force(&self) {
        self.wait_for(|state| state == COMPLETE);
    }

    #[track_caller]
    fn wait_for(&self, is_wanted: fn(u8) -> bool) -> u8 {
        WAITERS.wait(|_| Some(self.state.load(Acquire)).filter(|&state| is_wanted(state)))
    }

    #[inline]
    #[track_caller]
    fn run(&self, force: bool, f: impl FnOnce(&OnceState)) {
        if self.is_completed() {
            return;
        }
        if let Some(state) = self.claim(force) {
            let mut turn = Turn { state: &self.state, outcome: POISONED };
            undoing(&|| publish(&self.state, POISONED), || f(&state));
            turn.outcome = COMPLETE;
        }
    }

    /// Wins the right to initialise, or returns `None` once somebody else has finished.
    #[cold]
    #[track_caller]
    fn claim(&self, force: bool) -> Option<OnceState> {
        let is_claimable = |state| state == NEW || (force && state == POISONED);
        let found = WAITERS.wait(|_| {
            let found = self.state.load(Acquire);
            if is_claimable(found) {
                self.state.store(RUNNING, Relaxed);
            }
            (found != RUNNING).then_some(found)
        });
        if !is_claimable(found) {
            refuse_poison(found);
            return None;
        }
        Some(OnceState { poisoned: found == POISONED, not_sync: PhantomData })
    }
}

/// Publishes how an initialiser ended, even if it unwinds. Nobody else writes a running state.
struct Turn<'a> {
    state: &'a AtomicU8,
    outcome: u8,
}

impl Drop for Turn<'_> {
    #[inline]
    fn drop(&mut self) {
        publish(self.state, self.outcome);
    }
}

fn publish(state: &AtomicU8, outcome: u8) {
    state.store(outcome, Release);
    WAITERS.wake_all();
}

#[track_caller]
fn refuse_poison(state: u8) {
    assert!(state != POISONED, "Once instance has previously been poisoned");
}

impl OnceState {
    /// Whether an earlier initialiser panicked.
    pub fn is_poisoned(&self) -> bool {
        self.poisoned
    }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Once").finish_non_exhaustive()
    }
}

impl fmt::Debug for OnceState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnceState").field("poisoned", &self.poisoned).finish()
    }
}
