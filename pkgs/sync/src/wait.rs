//! Every way to block. A program has one thread, so only an interrupt handler can end a wait.

use core::time::Duration;

use freestd_hooks::in_interrupt;
use freestd_time::sleep;

/// The sleep hook need not return when a handler has run, so a wait looks again this often.
const RECHECK: Duration = Duration::from_millis(1);

const HAS_INTERRUPTS: bool = !cfg!(target_arch = "wasm32");

/// Waits for `poll` to give a value, for at most `timeout`.
///
/// # Panics
/// If it would wait in an interrupt handler.
#[track_caller]
pub fn at_most<T>(mut timeout: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        let value = poll();
        if value.is_some() || timeout.is_zero() {
            return value;
        }
        timeout -= nap(timeout);
    }
}

/// Waits for `poll` to give a value. `operation` names the caller in a panic.
///
/// # Panics
/// If it would wait in an interrupt handler, or on a machine that has no interrupts.
#[track_caller]
pub fn until<T>(operation: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    loop {
        match poll() {
            Some(value) => return value,
            None if HAS_INTERRUPTS => nap(RECHECK),
            None => for_another_thread(operation),
        };
    }
}

/// Reports that `operation` needs another thread to act, since there is none.
#[cold]
#[track_caller]
pub(crate) fn for_another_thread(operation: &str) -> ! {
    refuse_interrupt();
    // `str`'s own `Display` would link the code for padding into every user of a lock.
    let operation = core::fmt::from_fn(|f| f.write_str(operation));
    panic!("deadlock: {operation} would wait for ever, since no other thread can end the wait")
}

/// Sleeps for a part of `limit`, and returns the time that has passed, up to `limit`.
#[track_caller]
fn nap(limit: Duration) -> Duration {
    refuse_interrupt();
    let asked = if HAS_INTERRUPTS { limit.min(RECHECK) } else { limit };
    let before = freestd_hooks::time_mono();
    sleep(asked);
    let measured = before.zip(freestd_hooks::time_mono()).map(|(before, after)| after - before);
    measured.map_or(asked, freestd_time::duration_from_nanos).min(limit)
}

#[track_caller]
fn refuse_interrupt() {
    assert!(!in_interrupt(), "an interrupt handler cannot wait for a lock, channel or thread");
}
