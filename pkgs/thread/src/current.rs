//! The running thread, and parking it.

use core::{cell::Cell, fmt, num::NonZero, time::Duration};

use freestd_hooks::Guarded;
use freestd_sync::wait;

/// Whether the thread has been unparked since it last parked.
static TOKEN: Guarded<Cell<bool>> = Guarded::new(Cell::new(false));

/// Tells a thread from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThreadId(NonZero<u64>);

/// A handle to a thread.
#[derive(Clone)]
pub struct Thread(());

impl Thread {
    /// What tells the thread from every other.
    #[must_use]
    pub fn id(&self) -> ThreadId {
        ThreadId(NonZero::<u64>::MIN)
    }

    /// The thread's name.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        Some("main")
    }

    /// Ends the thread's present or next [`park`]. An interrupt handler may call this.
    pub fn unpark(&self) {
        TOKEN.with(|token| token.set(true));
    }
}

impl fmt::Debug for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Thread");
        fields.field("id", &self.id()).field("name", &self.name()).finish_non_exhaustive()
    }
}

/// The running thread or, in an interrupt handler, the interrupted one.
#[must_use]
pub fn current() -> Thread {
    Thread(())
}

/// Waits for [`Thread::unpark`].
///
/// # Panics
/// If it would wait in an interrupt handler, or on a machine that has no interrupts.
#[track_caller]
pub fn park() {
    wait::until("thread::park", take_token);
}

/// As [`park`], for at most `timeout`.
#[track_caller]
pub fn park_timeout(timeout: Duration) {
    wait::at_most(timeout, take_token);
}

/// As [`park`], for at most `ms` milliseconds.
#[deprecated = "use `park_timeout`"]
#[track_caller]
pub fn park_timeout_ms(ms: u32) {
    park_timeout(Duration::from_millis(ms.into()));
}

/// The token is the thread's, so a handler never gets it.
fn take_token() -> Option<()> {
    (!freestd_hooks::in_interrupt() && TOKEN.with(Cell::take)).then_some(())
}
