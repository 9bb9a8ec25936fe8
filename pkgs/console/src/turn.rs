//! Keeping other threads' text out of a print. As in std, each stream has its own lock.

use core::marker::PhantomData;

use freestd_hooks::Stream;
use freestd_sched::{self as sched, RawMutex, Slot, locked};

static LOCKS: [RawMutex; 2] = [const { RawMutex::new() }; 2];
static IS_CLOSED: Slot<bool> = Slot::new(false);

/// A thread's sole use of a stream. The thread may take further turns inside it.
pub struct Turn(Option<&'static RawMutex>, PhantomData<*const ()>);

impl Turn {
    /// A turn that holds even against threads that are spawned during it.
    pub fn hold(stream: Stream) -> Self {
        let is_main_alone = !sched::is_running() && !freestd_hooks::in_interrupt();
        Self::take_if(is_main_alone || sched::can_block(), stream)
    }

    /// A turn that costs a program with one thread nothing.
    #[inline(always)]
    pub(crate) fn brief(stream: Stream) -> Self {
        Self::take_if(sched::can_block(), stream)
    }

    #[inline(always)]
    fn take_if(can_wait: bool, stream: Stream) -> Self {
        Self(if can_wait { Self::wait(stream) } else { None }, PhantomData)
    }

    fn wait(stream: Stream) -> Option<&'static RawMutex> {
        while locked(|lock| IS_CLOSED.get(lock)) {
            sched::sleep(u64::MAX);
        }
        let mutex = &LOCKS[usize::from(stream == Stream::Err)];
        mutex.lock_unless_held().then_some(mutex)
    }

    /// Ends a [`brief`](Self::brief) turn, with no code in a program that has one thread.
    #[inline(always)]
    pub(crate) fn end_brief(turn: &mut core::mem::ManuallyDrop<Self>) {
        if sched::is_running() {
            drop(Self(turn.0.take(), PhantomData));
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(mutex) = self.0 {
            // SAFETY: this turn took the lock.
            unsafe { mutex.unlock() };
        }
    }
}

/// Stops other threads at their next print, or they could keep the last flush from ever ending.
#[inline]
pub(crate) fn close() {
    if sched::is_running() {
        locked(|lock| IS_CLOSED.set(lock, true));
    }
}
