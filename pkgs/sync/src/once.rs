//! Running something exactly once.

use core::{
    fmt, hint,
    marker::PhantomData,
    sync::atomic::{
        AtomicU8,
        Ordering::{Acquire, Relaxed, Release},
    },
};

const NEW: u8 = 0;
const POISONED: u8 = 1;
const RUNNING: u8 = 2;
const COMPLETE: u8 = 3;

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
        while !self.is_completed() {
            refuse_poison(self.state.load(Relaxed));
            pause();
        }
    }

    /// As [`wait`](Self::wait), but waits on after an initialiser that panicked.
    #[track_caller]
    pub fn wait_force(&self) {
        while !self.is_completed() {
            pause();
        }
    }

    #[inline]
    #[track_caller]
    fn run(&self, force: bool, f: impl FnOnce(&OnceState)) {
        if self.is_completed() {
            return;
        }
        if let Some(state) = self.claim(force) {
            let mut turn = Turn { state: &self.state, outcome: POISONED };
            f(&state);
            turn.outcome = COMPLETE;
        }
    }

    /// Wins the right to initialise, or returns `None` once somebody else has finished.
    #[cold]
    #[track_caller]
    fn claim(&self, force: bool) -> Option<OnceState> {
        loop {
            let claimable = |state| state == NEW || (force && state == POISONED);
            let found = freestd_hooks::critical(|| {
                let found = self.state.load(Acquire);
                if claimable(found) {
                    self.state.store(RUNNING, Relaxed);
                }
                found
            });
            if claimable(found) {
                return Some(OnceState { poisoned: found == POISONED, not_sync: PhantomData });
            }
            if found == COMPLETE {
                return None;
            }
            refuse_poison(found);
            // Outside the lock, which the other core may need in order to finish.
            while self.state.load(Relaxed) == RUNNING {
                pause();
            }
        }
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
        self.state.store(self.outcome, Release);
    }
}

#[track_caller]
fn refuse_poison(state: u8) {
    // Where panics abort nothing is ever poisoned, and the message need not be linked.
    if cfg!(panic = "unwind") && state == POISONED {
        panic!("Once instance has previously been poisoned");
    }
}

/// One turn of a wait for an initialiser that is running, or will run, somewhere else.
#[track_caller]
fn pause() {
    if freestd_hooks::in_interrupt() {
        panic!("an interrupt handler cannot wait for a Once, OnceLock or LazyLock to initialise");
    }
    if cfg!(all(target_arch = "wasm32", not(target_feature = "atomics"))) {
        panic!("the only thread cannot wait for a Once, OnceLock or LazyLock to initialise");
    }
    hint::spin_loop();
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
