//! Threads that may borrow from their starter.

use core::{fmt, marker::PhantomData};

use crate::{Builder, JoinHandle, Result, Thread, current, spawn::expect_thread};

/// Starts threads that end before [`scope`] returns.
pub struct Scope<'scope, 'env: 'scope>(PhantomData<(Invariant<'scope>, Invariant<'env>)>);

type Invariant<'a> = fn(&'a ()) -> &'a ();

/// Runs `work`, and waits for the threads that it has started.
pub fn scope<'env, F, T>(work: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    work(&Scope(PhantomData))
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
            .field("num_running_threads", &0)
            .field("a_thread_panicked", &false)
            .field("main_thread", &current())
            .finish_non_exhaustive()
    }
}

impl Builder {
    /// As [`spawn`](Self::spawn), for a thread that ends with its scope.
    pub fn spawn_scoped<'scope, F, T>(
        self,
        _scope: &'scope Scope<'scope, '_>,
        work: F,
    ) -> freestd_io::Result<ScopedJoinHandle<'scope, T>>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        self.start(work).map(|handle| ScopedJoinHandle(handle, PhantomData))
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
        fmt::Debug::fmt(&self.0, f)
    }
}
