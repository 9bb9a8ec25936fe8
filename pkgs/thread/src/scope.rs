//! Threads that may borrow from their starter.

use core::{fmt, marker::PhantomData};

use freestd_console::LastWords;
use freestd_sched::{Locked, Slot, WaitQueue, locked, undoing};

use crate::{
    Builder, JoinHandle, Result, Thread, current,
    spawn::{expect_thread, reap},
};

/// Starts threads that end before [`scope`] returns.
pub struct Scope<'scope, 'env: 'scope> {
    members: Members,
    owner: Thread,
    lifetimes: PhantomData<(Invariant<'scope>, Invariant<'env>)>,
}

/// The threads of a scope that have not ended.
pub(crate) struct Members {
    count: Slot<usize>,
    owner: WaitQueue,
}

impl Members {
    pub(crate) fn join(&self, lock: &Locked) {
        self.count.update(lock, |count| count + 1);
    }

    pub(crate) fn leave(&self, lock: &mut Locked) {
        if self.count.update(lock, |count| count - 1) == 0 {
            self.owner.wake_one(lock);
        }
    }

    fn count(&self) -> usize {
        locked(|lock| self.count.get(lock))
    }

    /// They may borrow what the owner has locked, so its locks cannot be given to others.
    fn forbid_abandoning(&self) {
        if self.count() != 0 {
            LastWords.say("the panic cannot be contained, since scoped threads are running\n");
            freestd_console::finish();
            freestd_hooks::exit(101);
        }
    }
}

type Invariant<'a> = fn(&'a ()) -> &'a ();

/// Runs `work`, and waits for the threads that it has started.
#[track_caller]
pub fn scope<'env, F, T>(work: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    let members = Members { count: Slot::new(0), owner: WaitQueue::new() };
    let scope = Scope { members, owner: current(), lifetimes: PhantomData };
    let members = &scope.members;
    let result = undoing(&|| members.forbid_abandoning(), || work(&scope));
    members.owner.wait(|lock| (members.count.get(lock) == 0).then_some(()));
    reap();
    result
}

impl<'scope> Scope<'scope, '_> {
    /// As [`Builder::spawn_scoped`], but panics where that fails.
    #[track_caller]
    pub fn spawn<F, T>(&'scope self, work: F) -> ScopedJoinHandle<'scope, T>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        expect_thread(Builder::new().spawn_scoped(self, work))
    }
}

impl fmt::Debug for Scope<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope")
            .field("num_running_threads", &self.members.count())
            .field("a_thread_panicked", &false)
            .field("main_thread", &self.owner)
            .finish_non_exhaustive()
    }
}

impl Builder {
    /// As [`spawn`](Self::spawn), for a thread that ends with its scope.
    pub fn spawn_scoped<'scope, F, T>(
        self,
        scope: &'scope Scope<'scope, '_>,
        work: F,
    ) -> freestd_io::Result<ScopedJoinHandle<'scope, T>>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        // SAFETY: `scope` returns only once the thread has ended.
        let handle = unsafe { self.start(work, Some(&scope.members)) }?;
        Ok(ScopedJoinHandle(handle, PhantomData))
    }
}

/// The right to wait for a scoped thread and take its result.
pub struct ScopedJoinHandle<'scope, T>(JoinHandle<T>, PhantomData<Invariant<'scope>>);

impl<T> ScopedJoinHandle<'_, T> {
    /// The thread.
    #[must_use]
    pub fn thread(&self) -> &Thread {
        self.0.thread()
    }

    /// Waits for the thread to end.
    #[track_caller]
    pub fn join(self) -> Result<T> {
        self.0.join()
    }

    /// Whether the thread has ended.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl<T> fmt::Debug for ScopedJoinHandle<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScopedJoinHandle").finish_non_exhaustive()
    }
}
