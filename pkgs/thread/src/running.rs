//! What a spawned thread keeps at the top of its own stack.

use core::ptr::NonNull;

use freestd_sched::locked;

use crate::{current::Record, local::Locals};

pub(crate) struct Running {
    pub(crate) record: NonNull<Record>,
    pub(crate) locals: Locals,
}

/// That of the running thread or, in a handler, the interrupted one; `None` for the main thread.
#[inline]
pub(crate) fn get() -> Option<NonNull<Running>> {
    let task = freestd_sched::running()?;
    NonNull::new(locked(|lock| task.user().get(lock)).cast_mut().cast())
}
