//! What a spawned thread keeps at the top of its own stack.

use core::ptr::NonNull;

use freestd_sched::locked;

use crate::{current::Record, local::Locals};

pub(crate) struct Running {
    pub(crate) record: NonNull<Record>,
    pub(crate) locals: Locals,
}

/// In a task's word, this marks the record of a thread that has ended, in place of its [`Running`].
pub(crate) const ENDED: usize = 1;

#[inline]
fn word() -> Option<NonNull<()>> {
    let task = freestd_sched::running()?;
    NonNull::new(locked(|lock| task.user().get(lock)).cast_mut())
}

/// The calling thread's own; `None` for the main thread. A handler must not ask.
#[inline]
pub(crate) fn get() -> Option<NonNull<Running>> {
    word().map(NonNull::cast)
}

/// The record of the running thread or, in a handler, the interrupted one, which may be ending.
#[inline]
pub(crate) fn record() -> Option<NonNull<Record>> {
    let word = word()?;
    // SAFETY: with no mark, it points into the stack of a thread that has not ended.
    ended_record(word.as_ptr()).or_else(|| Some(unsafe { word.cast::<Running>().as_ref() }.record))
}

pub(crate) fn ended_record(word: *const ()) -> Option<NonNull<Record>> {
    NonNull::new(word.map_addr(|addr| addr ^ ENDED).cast_mut().cast())
        .filter(|_| word.addr() & ENDED != 0)
}
