//! Starting threads, which fails, and the handles that it would give.

use alloc::{boxed::Box, string::String};
use core::{any::Any, convert::Infallible, fmt, marker::PhantomData};

use freestd_io as io;

use crate::Thread;

/// What a thread returned, or the payload of its panic.
pub type Result<T> = core::result::Result<T, Box<dyn Any + Send + 'static>>;

/// The settings of a thread that is yet to start.
#[derive(Debug)]
#[must_use = "a builder does nothing until it spawns"]
pub struct Builder {
    name: Option<String>,
    stack_size: Option<usize>,
}

impl Builder {
    /// The default settings.
    #[expect(clippy::new_without_default, reason = "std's has no `Default`")]
    pub fn new() -> Self {
        Self { name: None, stack_size: None }
    }

    /// Names the thread.
    pub fn name(mut self, name: String) -> Self {
        self.name = Some(name);
        self
    }

    /// Sets the size of the thread's stack, in bytes.
    pub fn stack_size(mut self, size: usize) -> Self {
        self.stack_size = Some(size);
        self
    }

    /// Fails with `Unsupported`, since a program has one thread.
    pub fn spawn<F, T>(self, work: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.start(work)
    }

    /// As [`spawn`](Self::spawn), with no bound on lifetimes.
    ///
    /// # Safety
    /// What `work` and its result borrow must outlive the thread.
    pub unsafe fn spawn_unchecked<F, T>(self, work: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send,
        T: Send,
    {
        self.start(work)
    }

    pub(crate) fn start<T>(self, _work: impl FnOnce() -> T) -> io::Result<JoinHandle<T>> {
        Err(io::static_error!(Unsupported, "operation not supported on this platform"))
    }
}

/// As [`Builder::spawn`], but panics where that fails.
#[track_caller]
pub fn spawn<F, T>(work: F) -> JoinHandle<T>
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    expect_thread(Builder::new().spawn(work))
}

#[track_caller]
pub(crate) fn expect_thread<Handle>(spawned: io::Result<Handle>) -> Handle {
    let Ok(handle) = spawned else { panic!("failed to spawn thread: this program has only one") };
    handle
}

/// The right to wait for a thread and take its result.
pub struct JoinHandle<T>(Infallible, PhantomData<fn(T) -> T>);

impl<T> JoinHandle<T> {
    /// The thread.
    #[must_use]
    pub fn thread(&self) -> &Thread {
        match self.0 {}
    }

    /// Waits for the thread to end.
    pub fn join(self) -> Result<T> {
        match self.0 {}
    }

    /// Whether the thread has ended.
    pub fn is_finished(&self) -> bool {
        match self.0 {}
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {}
    }
}
